"""The viewfinder's settings. Times are in seconds, and distances in widths of a die."""

# Waiting
REST = 0.25
"""How long a die must be seen in one place on ground that the camera can follow."""
REST_ON_PLAIN_GROUND = 0.5
LONG_LOOK = 0.9
"""The wait when the count proves nothing, or when marked ground cannot be followed."""
PATIENCE = 2.5
"""How long hints are given before the player is asked."""
LASTING_BLUR = 1.2
"""A camera that can focus has done so by then."""
LOST = 0.7
"""A die that is unseen for longer may have been thrown again."""
UNBROKEN = 2.0
"""Dice cannot be gathered and thrown again between frames that are closer than this."""
LONGEST_GAP = 5.0
"""Between two frames of one approach, on a very slow phone."""
RECENT = 10.0
"""Dice seen this lately are taken for those that a player enters in another way."""
PAUSES = ((8.0, 0.7), (1.5, 0.3))
"""After so long with nothing to read, the camera may rest so long between frames."""

# Places
SAME_PLACE = 0.45
"""From another side, the middle of a die's box is over another bit of ground."""
PANNING = 2.5
"""Widths a second. A camera that moves faster is still finding the dice, and a hand's sway is slower."""
DRIFT = 0.25
"""A die that strays further over the ground is moving."""
SAME_PATTERN = 0.3
NUDGE = 2.2
EDGE = 0.1
WIDE_EDGE = 1.0
"""The room about the dice that shows, when the count cannot, that no more lie beside them."""
SCALE_SLACK = 1.35
"""The box of a die grows by this much as the die turns in the picture."""
NEAR_DIE = 0.05
"""As a share of the picture's long side. A table die at 20 cm is wider."""
MOST_DICE = 16
"""No game throws more, and matching patterns of dice is slow for many."""

# The ground
FAINTEST_LANDMARK = 2.5
BOLD_LANDMARK = 7.0
"""Both are contrasts of the relief."""
FEWEST_LANDMARKS = 8
MOST_OF_THE_PICTURE = 0.5
"""The share of landmarks that must move with the dice to show that they lie on the ground."""
FIRM_FIT = 0.6
"""The share of landmarks that must agree to rule a spare out. Up to half do by chance on a wood's grain."""
OTHER_HUE = 0.06
"""Between the shares of blue, green and red. Sun and shade on one ground differ by less."""
SAME_LOOK = 0.7
"""The least correlation of a die's face with itself in another view."""
GUESSES = 3
"""How many guesses of each kind are checked against the ground."""
