"""What a bot can say. Shared by `check`, the review page and the playground."""
