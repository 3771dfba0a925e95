"""Fetching feeds and pages, and turning them into articles."""
