"""From a photo of a throw to a move, or to a question."""
