"""Where a finder is fooled, which is where the face reader must learn to say no."""

from pipsight.vision.detect.detector import Finder
from pipsight.vision.imaging.boxes import Boxes, sides
from pipsight.vision.imaging.pyramid import Pyramid
from pipsight.vision.load import Pixels

from .examples import holds_no_die

_LEAST_HEAT = 0.1
_FEWEST_PIXELS = 10


def false_leads(scout: Finder | None, pixels: Pixels, dice: Boxes) -> list[Boxes]:
    """The boxes that the scout offers and that hold no die, its most confident first."""
    if scout is None:
        return []
    leads = scout.at_every_size(Pyramid(pixels, (pixels.shape[1], pixels.shape[0])), max(pixels.shape))
    return [
        lead.box
        for lead in leads
        if lead.heat > _LEAST_HEAT and sides(lead.box) > _FEWEST_PIXELS and holds_no_die(lead.box, dice)
    ]
