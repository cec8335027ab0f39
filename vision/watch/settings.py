"""The watcher's settings. Times are in seconds of video, and distances in widths of a die."""

# How often to look
FRAME_EVERY = 0.045
FRAME_EVERY_IF_STILL = 0.15
READ_EVERY = 0.19
READ_NEWCOMERS_EVERY = 0.09
SLOWEST_FRAME = 0.4
"""A camera whose frames are further apart misses rolls."""
HISTORY = 2.5
"""How far back a die is followed. What stands still for this long, such as a cup, is part of the table."""
LULL = 0.5
"""After so long without a change, or without a hand, the table is still, or clear."""

# When dice are at rest
REST = 0.24
REST_IF_UNSURE = 0.42
REST_AT_THE_END = 0.06
READINGS = 3
WAIT_FOR_HAND = 1.2
"""A hand beside dice that rolled may hide more of them."""
WAIT_WHILE_HIDDEN = 0.7
LONGEST_WAIT = 2.5
"""Dice that have rested for this long are judged, whatever still seems to touch them or to move."""
WAIT_FOR_SPINNING_DIE = 8.0
NEXT_HANDFUL = 4.0
OPENING = 0.5
"""Dice that stop this soon after the video begins were thrown before it, with those that lie beside them."""

# How a die came to be where it is
SHORTEST_ROLL = 0.06
PLAIN_ROLL = 0.2
LONGEST_ROLL = 0.7
QUICKEST_THROW = 0.6
"""From a die being picked up to its resting again. The dice of one throw also rest within this time."""
FLICK = 0.45
BLINK = 0.8
"""A push, a bump or a blur hides a die for no longer."""
LONGEST_BUMP = 1.0
LONG_HIDDEN = 1.5
"""Time enough to shake a cup, or to pick a die up and throw it."""
LONGEST_SLIDE = 4.0
SAME_PLACE = 0.45
BESIDE = 1.0
OVERLAPPING = 0.8
"""What the reader rejects this close to a die may be its shadow, or the gap to the next."""
DIE_SIZED = 1.4
JOLT_WIDTHS = 2.0
PUSH_WIDTHS = 3.0

# Whether a die has turned, as a correlation of its face with how it looked
UNMISTAKABLE = 0.9
ALIKE = 0.75
UNLIKE = 0.55
"""Below this it is bare table, a blur or another face."""
SAME_SHAPE = 0.93

# Whether a doubtful thing is a mark on the table, by the share of it that differs from earlier views
EARLIER_VIEWS = 4
UNCHANGED_SHARE = 0.1
NEW_SHARE = 0.3
LATELY = 1.0
"""What no view showed until so long ago came with the throw."""
FAINTEST_DIE = 0.03
"""What the reader rejects is followed as a die if it is new and has this confidence."""
FAINTEST_DOUBT = 0.01
LIKELIEST_SHADOW = 0.15
SAME_SET = 0.5
"""The least similarity of the embeddings of two dice of one set."""

# Combining readings
VOTES = 5
LIKELY_DIE = 0.8
POOLED_CONFIDENCE = 0.96
"""`READINGS` doubtful readings that agree, with this mean confidence, are as good as a sure one."""

# Hands. Noise and colours are in levels of a byte, and the rest are ratios of light.
NOISE = 6
NEW_HUE = 0.025
FAINT_HUE = 0.014
LEAST_OUTLINE = 120
"""In pixels of a small frame: anything shorter is no hand's."""
NEW_EDGE = 0.27
GRAIN = 0.009
LIGHT_STEP = 0.06
BOLD_PATTERN = 16
DIE_COLOUR = 80
REACHING_IN_AREA = 1.6
LOOSE_AREA = 13.0
"""The least size of a hand that reaches in from the edge, and of a cup that stands free, in dice."""
LARGEST_HAND = 0.65
LARGEST_OUTLINED_HAND = 0.35
"""Both are shares of the picture. The second is for a hand of which only the outline shows."""
LOOKS_IN_A_PALM = 4
SHADE_STEP = 0.2
SHADE_WIDTHS = 2.5
"""A patch that is so much darker or lighter, and so wide, is a hand or its shadow."""

# The camera's own movement, in pixels of a small frame
STILL_PIXELS = 0.3
LEAST_MOVE = 0.8
FEWEST_LANDMARKS = 6
NEW_LANDMARKS_EVERY = 0.6
