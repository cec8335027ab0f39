"""Arithmetic on pictures and boxes that every stage shares."""
