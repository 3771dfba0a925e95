"""Clients for chat models, and the small local models."""
