"""The Sanic app that Rasa's `nlg:` endpoint points at."""
