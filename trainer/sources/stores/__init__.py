"""Where Rasa keeps conversations. Each module streams the events of one kind of place, read-only."""
