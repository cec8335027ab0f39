"""Tells a faint die that has just arrived from a mark that was on the table all along."""

from collections.abc import Sequence

from cv2.typing import MatLike

from pipsight.vision.watch import settings
from pipsight.vision.watch.appearance import Appearance
from pipsight.vision.watch.changes import aligned, solid_changes
from pipsight.vision.watch.small_frame import FrameSpot, SmallFrame

_MIDDLE = 0.7


class Marks:
    """Compares places in one frame with earlier views of the table. A thing may be neither old nor new."""

    def __init__(self, frame: SmallFrame, earlier: Sequence[SmallFrame]) -> None:
        self._frame = frame
        self._views = [view for view in reversed(earlier) if view.seconds < frame.seconds - settings.LATELY]
        self._changes: dict[SmallFrame, MatLike] = {}

    def is_old(self, spot: FrameSpot) -> bool:
        """Whether some view had the very same thing there."""
        spot = spot.seen_from(self._frame.pose)
        appearance = Appearance(self._frame, spot)
        return any(
            self._share_changed(spot, view) < settings.UNCHANGED_SHARE
            and appearance.find(view, spot)[0] >= settings.ALIKE
            for view in self._views
        )

    def is_new(self, spot: FrameSpot) -> bool:
        """Whether every view had something else there."""
        spot = spot.seen_from(self._frame.pose)
        shares = (self._share_changed(spot, view) for view in self._views)
        return bool(self._views) and all(share > settings.NEW_SHARE for share in shares)

    def _share_changed(self, spot: FrameSpot, view: SmallFrame) -> float:
        frame = self._frame
        if view not in self._changes:
            shaky = view.pose is not frame.pose
            self._changes[view] = solid_changes(frame.colour, aligned(view, frame), shaky=shaky)
        middle = self._changes[view][spot.window(_MIDDLE)]
        return float(middle.mean()) if middle.size else 0.0
