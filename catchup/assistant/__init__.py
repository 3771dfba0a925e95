"""The assistant: routing a request, the conversation, the tools and the loop that calls them."""
