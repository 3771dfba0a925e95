"""The steps that write a post."""
