"""Renders the photos that the regression test reads. Their seeds are not training's."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from models.training.data.augmentation import glared
from models.training.render.clutter import domino
from models.training.render.dice import TOP, DiceSet, Kind
from models.training.render.grounds import Grounds
from models.training.render.records import BOX, GLYPHS, POLYHEDRON, WOOD
from models.training.render.rng import Rng
from models.training.render.scene import Scene, top_face_of

from .photographs import photographed, staged


@dataclass(frozen=True)
class Case:
    name: str
    faces: str
    shows: Callable[[Scene], object] = lambda scene: True
    """Scenes are drawn until one is of the kind that the case is about."""
    die_pixels: float = 70
    things: int = 0
    mixed: bool = False
    kind: Kind | None = None
    layout: str | None = None
    elevations: tuple[float, float] | None = None
    dominoes: int = 0
    glare: bool = False
    """On the middle of the first die's upward face."""


def _is(condition: str, value: str) -> Callable[[Scene], bool]:
    return lambda scene: bool(scene.conditions[condition] == value)


def _has_knot_on_top(scene: Scene) -> bool:
    return any(((die.knots[:, 2] == 1) & (die.knots[:, 3] > 0.15)).any() for die in scene.dice)


def _has_numeral_dice(scene: Scene) -> bool:
    others = [solid for solid in scene.solids if not solid.value]
    return all(solid.form == POLYHEDRON or (solid.form, solid.marks) == (BOX, GLYPHS) for solid in others)


def _has_coloured_pips(scene: Scene) -> bool:
    return len({tuple(die.inks[TOP]) for die in scene.dice}) > 3


def _is_a_heap_seen_from_low(scene: Scene) -> bool:
    return bool(scene.conditions["layout"] == "touching" and scene.conditions["elevation"] < 48)


LAWN = (
    Case("sun", "33345", _is("light", "hard")),
    Case("overcast", "23344", _is("light", "soft")),
    Case("dappled", "11666", _is("light", "dappled")),
    Case("dusk", "12344", _is("light", "low")),
    Case("knots", "12345", _has_knot_on_top),
    Case("coloured-pips", "22555", _has_coloured_pips),
    Case("white-pips", "66666", lambda scene: scene.dice[0].inks[TOP].min() > 0.5),
    Case("long-grass", "14446", lambda scene: scene.world.grass_height > 1.6),
    Case("low-view", "12256", lambda scene: scene.conditions["elevation"] < 40),
    Case("touching", "34466", _is("layout", "touching")),
    Case("one-behind-another", "3566", _is_a_heap_seen_from_low),
    Case("spare", "123356"),
    Case("feet-and-bucket", "246", things=4),
    Case("daisies", "115", lambda scene: len(scene.solids) > 18),
    Case("far", "36", die_pixels=32),
    Case("pair", "44"),
    Case("single", "1"),
    Case("close", "5", die_pixels=260),
    Case("empty", "", things=2),
)
TABLE = (
    Case("plain", "12346"),
    Case("shadows", "13555", _is("light", "hard")),
    Case("row", "22346", _is("layout", "row")),
    Case("touching", "112456", _is("layout", "touching")),
    Case("one-behind-another", "22344", _is_a_heap_seen_from_low),
    Case("translucent", "23566", lambda scene: scene.dice[0].translucency > 0.6),
    Case("wooden", "44445", lambda scene: scene.dice[0].finish == WOOD),
    Case("mixed", "123456", mixed=True),
    Case("round-corners", "111", lambda scene: scene.dice[0].ball < 1.42),
    Case("straight-two", "226", lambda scene: not np.prod(scene.dice[0].pips[TOP, 0, :2])),
    Case("big-one", "134", lambda scene: scene.dice[0].pips[TOP, 0, 2] > 0.33),
    Case("numeral-dice", "356", _has_numeral_dice, things=5),
    Case("clutter", "25", things=6),
    Case("glossy-table", "16", lambda scene: scene.world.mirror > 0.15),
    Case("low-view", "245", lambda scene: scene.conditions["elevation"] < 40),
    Case("far", "12", die_pixels=30),
    Case("two", "2"),
    Case("three", "3", things=1),
    Case("four", "4"),
    Case("fills-the-frame", "6", die_pixels=380),
    Case("empty", "", things=5),
)
UNUSUAL_LAWN = (
    Case("where-the-thrower-stands", "13456", kind="shop", layout="scattered", elevations=(22, 26)),
    Case("from-a-chair", "22356", die_pixels=80, kind="shop", layout="scattered", elevations=(16, 19)),
    Case("tight-row", "24556", kind="shop", layout="row", elevations=(35, 45)),
    Case("unpainted", "13446", kind="unpainted", layout="scattered"),
    Case("with-dominoes", "26", kind="shop", layout="scattered", dominoes=3),
)
UNUSUAL_TABLE = (
    Case("rounded-from-low", "55", lambda scene: scene.dice[0].ball < 1.45, 130, elevations=(30, 36)),
    Case("casino", "6", die_pixels=300, kind="casino"),
    Case("dominoes", "", kind="shop", dominoes=4),
)
AMBIGUOUS_LAWN = (
    Case("small-pips", "23456", lambda scene: scene.dice[0].pips[TOP, 0, 2] < 0.125),
    Case("stack", "1245", kind="shop", layout="stack", elevations=(15, 30)),
)
AMBIGUOUS_TABLE = (
    Case("glare", "52", kind="shop", layout="scattered", elevations=(60, 85), glare=True),
    Case("logo", "136", lambda scene: scene.dice[0].stamped == 1, kind="logo", layout="scattered"),
)
_FOLDERS = (
    ("photos/lawn", True, LAWN),
    ("photos/table", False, TABLE),
    ("photos/unusual", True, UNUSUAL_LAWN),
    ("photos/unusual", False, UNUSUAL_TABLE),
    ("ambiguous", True, AMBIGUOUS_LAWN),
    ("ambiguous", False, AMBIGUOUS_TABLE),
)


def _scene(rng: Rng, grounds: Grounds, case: Case, lawn: bool) -> Scene:
    make = DiceSet(rng, lawn, case.kind) if case.kind else None
    return staged(
        rng,
        grounds,
        (640, 480),
        [int(face) for face in case.faces],
        case.die_pixels,
        lawn,
        case.things,
        case.elevations,
        mixed=case.mixed,
        make=make,
        layout=case.layout,
        others=[domino(rng, make) for _ in range(case.dominoes)],
    )


def render_fixtures(folder: Path) -> None:
    """Those that are missing: other tests name these photos, and a changed renderer draws other scenes."""
    grounds = Grounds(Rng("fixture grounds"), 40)
    for place, lawn, cases in _FOLDERS:
        for case in cases:
            if any((folder / place).glob(f"{case.name}_*.jpg")):
                continue
            rng = Rng(f"fixture {place} {case.name}")
            while True:
                scene = _scene(rng, grounds, case, lawn)
                if case.shows(scene) and (not lawn or scene.conditions["ground"] == "grass"):
                    break
            photo = photographed(rng, scene)
            if case.glare:
                middle = top_face_of(scene.camera, scene.dice[0]).mean(axis=0)
                photo = replace(photo, pixels=glared(rng, photo.pixels, middle, case.die_pixels / 9))
            photo.save(folder / place, case.name, quality=80)
