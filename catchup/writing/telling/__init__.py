"""Telling what passages say: as quotations, or in a model's checked sentences."""
