"""Proposes the places where dice may lie."""
