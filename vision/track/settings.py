"""Every number that was set by hand, but for the sizes of kernels and patches."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    # Seconds
    frame_every: float = 0.045
    shortest_roll: float = 0.06
    moment: float = 0.09
    read_every: float = 0.19
    """Also the time that a die is in motion if it has plainly rolled."""
    rest: float = 0.24
    slow_reading: float = 0.3
    """With frames so far apart, a walker who turns leaves all the ground behind."""
    doubtful_rest: float = 0.42
    """Also the longest flick, and the gap between frames beyond which rolls are missed."""
    lull: float = 0.5
    """After so long without a change, or without a hand, the table is still, or clear."""
    quickest_throw: float = 0.6
    """From a die being picked up to its resting again. The dice of one throw also rest within this time."""
    blink: float = 0.75
    """A push, a bump or a blur hides a die for no longer."""
    long_look: float = 0.95
    """The longest bump, and the wait where the count or the ground proves nothing."""
    wait_for_hand: float = 1.2
    """A hand beside dice that rolled may hide more of them. A camera that can focus has done so by then."""
    long_hidden: float = 1.5
    """Time enough to shake a cup, or to pick a die up and throw it."""
    patience: float = 2.5
    """How far back a die is followed, and how long a hand or a better view is waited for."""
    long_gap: float = 4.5
    """The longest slide, and the longest gap between handfuls or between a slow phone's frames."""
    lately: float = 9.0
    """A die may spin for so long, and dice seen so lately are taken for those that a player taps in."""
    longest_walk: float = 30.0
    longest_search: float = 180.0
    """For the last die of a throw. A phone's camera rests after so long."""

    # Widths of a die
    slip: float = 0.1
    """The error of a place on the map, for each width that the camera moves."""
    drift: float = 0.28
    """A die that strays further over the ground is moving."""
    same_place: float = 0.45
    middle: float = 0.75
    """The part of a die's box that is surely die, which is about its edge."""
    die_sized: float = 1.38
    """The box of a die grows by this much as the die turns."""
    touching: float = 1.6
    about: float = 2.0
    nudge: float = 2.1
    wide: float = 2.5
    """A hand is so wide."""
    push: float = 3.0
    panning: float = 2.5
    """A second. A camera that moves faster is still finding the dice, and a hand's sway is slower."""
    widest_spread: float = 2.5
    """The ratio of the widths of two dice in one picture."""
    cup: float = 13.0
    """The least area of a thing that stands free and may hide dice. One that reaches in needs `touching`."""

    # Shares
    trace: float = 0.02
    little: float = 0.09
    beside: float = 0.15
    """Of the ground just beside a lawn die, that is hidden by the hand which holds it."""
    some: float = 0.26
    much: float = 0.4
    most: float = 0.5
    beyond_chance: float = 0.6
    """Up to half of the landmarks agree by chance on a wood's grain."""
    mostly: float = 0.68
    rough_misfit: float = 0.85
    """Of a landmark's contrast. On other grass, about one in ten fits so well by chance."""
    slant: float = 0.27
    """Of a change of view that may be a squeeze. Going round dice seen at 50 degrees gives this."""
    near_die: float = 0.05
    """Of the picture's long side. A table die at 20 cm is wider."""
    usual_die: float = 0.035
    """Of the same, for a propped camera."""
    looming: float = 0.12
    """Of the same. A lawn die is so wide only within an arm's length."""
    knock: float = 0.06
    """Of the same. A fixed camera that has moved further has been knocked."""
    aim: float = 0.12
    """Of the same. Someone who points the camera at a die gets it so near the middle."""
    focal_length: float = 0.85
    """Of the same, for a phone's main camera."""
    upside_down: float = 1.0
    """Of an upright stick's length. Of dice whose tops point so differently, one has been misread."""
    most_turn: float = 0.6
    """Radians, from one frame to the next."""

    # Correlations of a die's face with how it looked
    unlike: float = 0.55
    alike: float = 0.74
    unmistakable: float = 0.9
    same_shape: float = 0.93

    same_make: float = 0.6
    """The cosine of two dice's embeddings."""
    other_make: float = 0.4
    same_ground: float = 0.15
    """The ground about two dice is compared closely if it is so alike."""

    # The reader's confidences
    faintest_doubt: float = 0.01
    faintest_die: float = 0.03
    """What the reader rejects is followed as a die if it is new and has this confidence."""
    likeliest_shadow: float = 0.15
    likely_die: float = 0.8
    plain_face: float = 0.999
    """Of the value of a thing that only its throw shows to be a die."""
    pooled_confidence: float = 0.96
    """`readings` doubtful ones that agree, with this mean confidence, are as good as a sure one."""

    # Counts
    readings: int = 3
    votes: int = 5
    pattern: int = 3
    """Any two dice fit any other two."""
    fits_tried: int = 3
    earlier_views: int = 4
    most_dice: int = 16
    most_guesses: int = 400

    # Levels of a byte
    noise: int = 6
    plain_change: int = 14
    bold_pattern: int = 16
    dark: int = 16
    """Added to a level, so that the noise of dark pixels is no large ratio."""
    black: int = 24
    die_colour: int = 80

    # Ratios of light, and of colours
    grain: float = 0.009
    faint_hue: float = 0.014
    new_hue: float = 0.025
    skin_hue: float = 0.045
    other_hue: float = 0.06
    """Sun and shade on one ground differ by less."""
    light_step: float = 0.06
    shade_step: float = 0.2
    new_edge: float = 0.27
    roughest_skin: float = 0.15
    rougher: float = 1.3
    """One table's roughness differs by less from one part of a picture to another."""

    # The ground, in coarse pixels and in levels of its relief
    coarse_pixels: int = 57_600
    least_outline: int = 120
    """Anything shorter is no hand's."""
    restless: int = 200
    """A change in so many specks is of the ground itself, as of grass in the wind."""
    cell: int = 20
    fewest_landmarks: int = 7
    least_spread: float = 0.15
    """The share of the picture over which landmarks must agree before a fixed camera has moved."""
    still_pixels: float = 0.3
    least_move: float = 0.8
    close_fit: float = 1.2
    rough_fit: float = 3.0
    relief_gain: int = 366
    faintest_corner: float = 3e-5
    faintest_landmark: float = 2.5
    bold_landmark: float = 7.0


SETTINGS = Settings()
