"""The steps that answer a question from the stored articles."""
