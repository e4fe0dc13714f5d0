"""Neural replies for Rasa. This package serves; it imports neither torch nor rasa."""
