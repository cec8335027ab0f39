"""Where a detector is fooled, which is where the classifier must learn to say no."""

from pipsight.vision.detect.detector import Detector
from pipsight.vision.imaging.boxes import Boxes, sides
from pipsight.vision.imaging.pyramid import Pyramid
from pipsight.vision.inference import run_now
from pipsight.vision.load import Pixels

from .examples import holds_no_die

_FEWEST_PIXELS = 10


def false_positives(miner: Detector | None, pixels: Pixels, dice: Boxes) -> list[Boxes]:
    """The boxes that the miner offers and that hold no die, its most confident first."""
    if miner is None:
        return []
    picture = Pyramid(pixels, (pixels.shape[1], pixels.shape[0]))
    proposals = run_now(miner.at_every_size(picture, max(pixels.shape)))
    return [
        proposal.box
        for proposal in proposals
        if sides(proposal.box) > _FEWEST_PIXELS and holds_no_die(proposal.box, dice)
    ]
