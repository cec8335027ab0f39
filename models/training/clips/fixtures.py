"""Writes fixtures/clips, with FFmpeg's H.264: `python -m models.training.clips.fixtures`."""

import json
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from models.training.render.rng import Rng

from . import upsets
from .filming import Piece, Shots
from .player import Player
from .plays import PLAYS, Clip, keep_and_throw, throw_again
from .traced import TracedStage

FOLDER = Path(__file__).parents[3] / "fixtures" / "clips"
SIZE = (640, 360)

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


def write(name: str, seed: int, film: Callable[[Clip, Taps], Shots], **camera: bool) -> None:
    rng = Rng(f"clip fixtures {seed}")
    clip = Clip(TracedStage(rng, SIZE, die_width=0.13 * SIZE[1]), rng, **camera)
    taps: Taps = []
    raw = ["-f", "rawvideo", "-pix_fmt", "bgr24", "-s", f"{SIZE[0]}x{SIZE[1]}", "-r", str(clip.filming.rate)]
    h264 = ["-c:v", "libx264", "-preset", "veryfast", "-crf", "25", "-pix_fmt", "yuv420p", "-threads", "1"]
    command = ["ffmpeg", "-v", "error", "-y", *raw, "-i", "-", *h264, str(FOLDER / f"{name}.mp4")]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as ffmpeg:
        assert ffmpeg.stdin
        for shot in film(clip, taps):
            ffmpeg.stdin.write(shot.pixels.tobytes())
    throws = [{**asdict(answer), "seconds": round(answer.seconds, 3)} for answer in clip.answers]
    lines = sorted([*throws, *taps], key=lambda line: line["seconds"])
    (FOLDER / f"{name}.jsonl").write_text("".join(f"{json.dumps(line)}\n" for line in lines))


def main() -> None:
    """The seeds give plain dice in good light, so that the tests do not turn on one reader's luck."""
    FOLDER.mkdir(exist_ok=True)
    write("bunco", 14, _game(_bunco, spares=[]))
    write("big-roller", 22, _game(_big_roller, spares=[6]))
    write("hand-held", 1, _play(1, throws=3), hand_held=True)
    write("idle-dice", 11, _play(2, throws=3), hand_stays=True)
    write("cup", 28, _play(4, throws=2))


if __name__ == "__main__":
    main()
