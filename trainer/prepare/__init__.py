"""From examples to training data: delexicalising, aligning and recombining."""
