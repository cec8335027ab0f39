"""The throws of a game of Big Roller, and what the players would tap between them."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from models.training.render.rng import Rng
from pipsight.scoring import IllegalMove, Match

PLAYERS = ("Ann", "Bo", "Cy")
_BOXES = (
    *("big-roll", "large-straight", "small-straight", "full-house", "four-of-a-kind", "three-of-a-kind"),
    *("ones", "twos", "threes", "fours", "fives", "sixes", "chance"),
)


@dataclass(frozen=True)
class Roll:
    player: str
    tapped: str | None
    """The move before it: a keep, or the last player's box. The first roll has none."""
    faces: tuple[int, ...]
    """Of all five dice afterwards, by their numbers."""
    kept: tuple[int, ...]
    """The numbers of the dice that were not thrown."""

    @property
    def thrown(self) -> list[int]:
        return [number for number in range(5) if number not in self.kept]

    @property
    def move(self) -> str:
        return "roll " + "".join(map(str, sorted(self.faces)))


def rolls(rng: Rng) -> Iterator[Roll]:
    """Fair dice, and players who collect one face or a straight. A game has at least 39 rolls."""
    match, tapped = Match.start("big-roller", list(PLAYERS)), None
    for turn in range(len(_BOXES) * len(PLAYERS)):
        faces = kept = tuple[int, ...]()
        player = PLAYERS[turn % len(PLAYERS)]
        for left in (2, 1, 0):
            faces = tuple(faces[n] if n in kept else rng.randint(1, 6) for n in range(5))
            roll = Roll(player, tapped, faces, kept)
            yield roll
            match, kept = match.play(roll.move), _keep(faces)
            if not left or len(kept) == 5 or rng.one_in(10):
                break
            tapped = "keep " + "".join(sorted(str(faces[n]) for n in kept))
            match = match.play(tapped)
        tapped, match = _best_box(match, player)


def _keep(faces: tuple[int, ...]) -> tuple[int, ...]:
    for run in ((1, 2, 3, 4, 5), (2, 3, 4, 5, 6), (2, 3, 4, 5), (1, 2, 3, 4), (3, 4, 5, 6)):
        if set(run) <= set(faces):
            return tuple(sorted(map(faces.index, run)))
    most = max(faces, key=lambda face: (faces.count(face), face))
    return tuple(number for number, face in enumerate(faces) if face == most)


def _best_box(match: Match, player: str) -> tuple[str, Match]:
    after = {}
    for box in _BOXES:
        with suppress(IllegalMove):
            after[f"score {box}"] = match.play(f"score {box}")
    return max(after.items(), key=lambda each: each[1].totals[player])
