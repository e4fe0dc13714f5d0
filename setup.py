"""Installs `trainer/` and `example_bot/` inside the main package.

Coqui's distribution owns the bare name `trainer`, and `rasa-nlg demo` needs the bot wherever it runs.
"""

from setuptools import find_packages, setup

EXAMPLE_BOT = "rasa_neural_nlg.example_bot"

setup(
    packages=[
        *find_packages(include=["rasa_neural_nlg*"]),
        *(f"rasa_neural_nlg.{name}" for name in find_packages(include=["trainer*"])),
        EXAMPLE_BOT,
    ],
    package_dir={
        "rasa_neural_nlg": "rasa_neural_nlg",
        "rasa_neural_nlg.trainer": "trainer",
        EXAMPLE_BOT: "example_bot",
    },
    # Files are shipped by pattern alone, so trained models and caches stay behind.
    include_package_data=False,
    package_data={
        "": ["py.typed", "*.yml", "data/*.yml", "*.json", "*.html", "*.css", "*.js"],
        EXAMPLE_BOT: [
            "actions/*.py",
            "actions/*.csv",
            "data/*.yml",
            "tests/*.yml",
            "conversations*",
            "conversations/*",
        ],
    },
)
