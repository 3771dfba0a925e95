"""Finding the passages that a post or an answer can rest on."""
