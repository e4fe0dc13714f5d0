"""From a dialogue act to ranked wording: the model folder, constraints, search and reranker."""
