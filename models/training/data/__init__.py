"""Training examples: rendered, photographed, mined and augmented."""
