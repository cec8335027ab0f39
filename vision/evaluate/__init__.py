"""Labelled folders, and how readings compare with them."""
