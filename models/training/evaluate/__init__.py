"""Measures and calibrates the networks, and renders the fixtures."""
