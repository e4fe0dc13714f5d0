"""The page of `rasa-nlg approve --web`."""
