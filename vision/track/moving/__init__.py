"""What a camera in the hand makes of dice that it sees only before and after a throw."""
