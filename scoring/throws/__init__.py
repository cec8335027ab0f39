"""From dice in view to moves, or to a question. It holds no rule of any game."""
