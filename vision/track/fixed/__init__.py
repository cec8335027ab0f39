"""What a camera that stays in place also sees: the roll and the hand."""
