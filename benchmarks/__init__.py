"""Times CatchUp through its real interfaces, on generated news. See README.md."""
