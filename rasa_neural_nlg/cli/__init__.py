"""The rasa-nlg command: one thin file a subcommand."""
