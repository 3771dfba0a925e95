"""CatchUp: a self-hosted RSS reader and blog writer that checks what it writes."""
