"""Writes fixtures/clips, with FFmpeg's H.264: `python -m models.training.clips.fixtures [NAME...]`."""

import json
import subprocess
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import Any

import click

from models.training.render.rng import Rng

from . import upsets
from .approaches import Outcome, Visit, Walker
from .filming import Piece, Shot, Shots
from .hand_camera import HandCamera
from .pitch import Pitch
from .player import Player
from .plays import PLAYS, Clip, keep_and_throw, throw_again
from .traced import TracedStage

FOLDER = Path(__file__).parents[3] / "fixtures" / "clips"
SIZE = (640, 360)
_HAND_RATE, _LOOK_FRAMES = 8, 20

BUNCO = "146 235 113 111 256 222 333 445 126 444 235 555 166 346 666"
"""Six rounds. The 126 is thrown in two handfuls."""

BIG_ROLLER = (
    ("11236 11:145 111:14", "ones"),
    ("22256", "twos"),
    ("33145 33:336", "threes"),
    ("44426", "fours"),
    ("55513", "fives"),
    ("66612", "sixes"),
    ("33345", "three-of-a-kind"),
    ("55562 555:56", "four-of-a-kind"),
    ("22335 2233:3", "full-house"),
    ("12346", "small-straight"),
    ("23456", "large-straight"),
    ("44441 4444:4", "big-roll"),
    ("66543", "chance"),
)
"""Each turn's throws, as kept:thrown, and its box."""

Taps = list[dict[str, Any]]


def _faces(digits: str) -> list[int]:
    return [int(digit) for digit in digits]


def _bunco(player: Player, _: Taps) -> Shots:
    for index, throw in enumerate(BUNCO.split()):
        yield from throw_again(player, list(player.filming.dice), _faces(throw), 2 * (throw == "126"))
        yield from player.wait(0.7)
        if index % 2:
            yield from upsets.UPSETS[index // 2](player)
            yield from player.wait(0.3)


def _big_roller(player: Player, taps: Taps) -> Shots:
    for throws, box in BIG_ROLLER:
        dice: list[Piece] = []
        for throw in throws.split():
            kept_faces, _, thrown = throw.rpartition(":")
            kept = _showing(dice, _faces(kept_faces))
            rest = [die for die in player.filming.dice[1:] if die not in kept]
            yield from keep_and_throw(player, kept, rest, _faces(thrown))
            dice = kept + player.filming.dice[-len(thrown) :]
            yield from player.wait(0.8)
        taps.append({"seconds": round(player.filming.seconds, 3), "move": f"score {box}"})


def _showing(dice: Sequence[Piece], faces: Sequence[int]) -> list[Piece]:
    found: list[Piece] = []
    for face in faces:
        found.append(next(die for die in dice if die.value == face and die not in found))
    return found


def _game(script: Callable[[Player, Taps], Shots], spares: Sequence[int]) -> Callable[[Clip, Taps], Shots]:
    def film(clip: Clip, taps: Taps) -> Shots:
        clip.player.lay_out(spares, aside=True)
        yield from clip.player.wait(1.0)
        yield from script(clip.player, taps)
        yield from clip.player.wait(0.2)

    return film


def _play(index: int, throws: int) -> Callable[[Clip, Taps], Shots]:
    return lambda clip, _: clip.film(PLAYS[index], throws, upset_every=2)


def _at_a_table(seed: int, film: Callable[[Clip, Taps], Shots], **camera: bool) -> Callable[[str], None]:
    def write(name: str) -> None:
        rng = Rng(f"clip fixtures {seed}")
        clip = Clip(TracedStage(rng, SIZE, die_width=0.13 * SIZE[1]), rng, **camera)
        taps: Taps = []
        _write_video(name, film(clip, taps), clip.filming.rate)
        _write_lines(name, [*map(asdict, clip.answers), *taps])

    return write


def _one_turn(pitch: Pitch) -> Iterator[Visit]:
    yield pitch.throw([3, 3, 1, 4, 5])
    yield pitch.rethrow(pitch.dice[:2], [3, 3, 6])
    yield pitch.rethrow(pitch.dice[:4], [3])
    yield pitch.come_back()


def _bunco_by_hand(pitch: Pitch) -> Iterator[Visit]:
    return (pitch.throw(_faces(throw)) for throw in BUNCO.split())


def _in_the_hand(seed: int, game: Callable[[Pitch], Iterator[Visit]]) -> Callable[[str], None]:
    """A throw's `seconds` is when all its dice are first in view, and `until` is when the camera leaves."""

    def write(name: str) -> None:
        rng = Rng(f"clip fixtures {seed}")
        walker = Walker(rng, HandCamera(rng, SIZE, _HAND_RATE, exposure=1 / 250), most_turn=0.5)
        pitch, lines = Pitch(TracedStage(rng, (1000, 1000), die_width=60), walker), list[dict[str, Any]]()

        def film() -> Shots:
            for index, visit in enumerate(game(pitch)):
                shots = list(islice(visit.shots, _LOOK_FRAMES))
                yield from shots
                if visit.outcome is not Outcome.NOTHING and walker.ready_at is not None:
                    began, thrown = index * _LOOK_FRAMES / _HAND_RATE, sorted(pitch.last_thrown)
                    still = sorted((Counter(visit.faces) - Counter(thrown)).elements())
                    seconds, until = (
                        began + walker.ready_at - shots[0].seconds,
                        began + _LOOK_FRAMES / _HAND_RATE,
                    )
                    lines.append({"seconds": seconds, "thrown": thrown, "still": still, "until": until})

        _write_video(name, film(), _HAND_RATE)
        _write_lines(name, lines)

    return write


def _write_video(name: str, shots: Iterable[Shot], rate: float) -> None:
    raw = ["-f", "rawvideo", "-pix_fmt", "bgr24", "-s", f"{SIZE[0]}x{SIZE[1]}", "-r", str(rate)]
    h264 = ["-c:v", "libx264", "-preset", "veryfast", "-crf", "25", "-pix_fmt", "yuv420p", "-threads", "1"]
    command = ["ffmpeg", "-v", "error", "-y", *raw, "-i", "-", *h264, str(FOLDER / f"{name}.mp4")]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as ffmpeg:
        assert ffmpeg.stdin
        for shot in shots:
            ffmpeg.stdin.write(shot.pixels.tobytes())


def _write_lines(name: str, lines: Iterable[dict[str, Any]]) -> None:
    rounded = [{**line, "seconds": round(line["seconds"], 3)} for line in lines]
    rounded.sort(key=lambda line: line["seconds"])
    (FOLDER / f"{name}.jsonl").write_text("".join(f"{json.dumps(line)}\n" for line in rounded))


CLIPS = {
    "bunco": _at_a_table(14, _game(_bunco, spares=[])),
    "big-roller": _at_a_table(22, _game(_big_roller, spares=[6])),
    "hand-held": _at_a_table(1, _play(1, throws=3), hand_held=True),
    "idle-dice": _at_a_table(11, _play(2, throws=3), hand_stays=True),
    "cup": _at_a_table(28, _play(4, throws=2)),
    "viewfinder": _in_the_hand(2, _one_turn),
    "viewfinder-bunco": _in_the_hand(2, _bunco_by_hand),
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(CLIPS)))
def main(names: tuple[str, ...]) -> None:
    """Look at what comes out: the tests need plain dice in good light, and a seed follows the renderer."""
    FOLDER.mkdir(exist_ok=True)
    for name in names or CLIPS:
        CLIPS[name](name)


if __name__ == "__main__":
    main()
