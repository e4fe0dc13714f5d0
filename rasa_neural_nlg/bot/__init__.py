"""A Rasa project: its responses, stories and nlg.yml, and the act that a request stands for."""
