"""Records as the JSON that commands, the API and assistants give out."""
