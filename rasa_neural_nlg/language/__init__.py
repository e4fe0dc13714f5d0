"""Words, sentences, values and the grammar around them."""
