"""Numbers as the advice says them."""

from pipsight.scoring.phrases import Phrase, phrase


def percent(chance: float) -> Phrase:
    """Whole percents, except that a near thing is not called a certainty."""
    if 1e-9 < chance < 0.005:
        return phrase("under 1%")
    if 0.995 <= chance < 1 - 1e-9:
        return phrase("over 99%")
    return phrase("{chance:.0%}", chance=chance)
