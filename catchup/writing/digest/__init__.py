"""The digest: the top stories since the last one, and a brief list of the rest."""
