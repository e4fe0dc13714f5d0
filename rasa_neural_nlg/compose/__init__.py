"""From the sentences that an author wrote or approved to the replies that are allowed for an act."""
