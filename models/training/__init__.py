"""Rendering, training and export of the networks. Run from a checkout; not installed."""
