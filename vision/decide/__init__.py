"""Weighs the networks' opinions into one reading, with its doubts."""
