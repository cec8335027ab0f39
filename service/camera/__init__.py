"""Hands-free play: a camera's frames become throws in a game."""
