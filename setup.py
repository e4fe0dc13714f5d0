"""Installs `trainer/` inside the main package, since Coqui's distribution owns the bare name."""

from setuptools import find_packages, setup

setup(
    packages=[
        *find_packages(include=["rasa_neural_nlg*"]),
        *(f"rasa_neural_nlg.{name}" for name in find_packages(include=["trainer*"])),
    ],
    package_dir={"rasa_neural_nlg": "rasa_neural_nlg", "rasa_neural_nlg.trainer": "trainer"},
    package_data={"": ["py.typed", "*.yml", "*.json", "*.html", "*.css", "*.js"]},
)
