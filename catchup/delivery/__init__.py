"""Sending and publishing what CatchUp writes."""
