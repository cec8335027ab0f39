"""One map of the ground, with the dice that lie on it. docs/design.md describes it."""
