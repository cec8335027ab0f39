"""What happens to rendered dice between one approach of the phone and the next."""

import cmath
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from cv2.typing import MatLike

from models.training.render.rng import Rng
from pipsight.vision.reading import Die
from pipsight.vision.watch import DueThrow

from . import sprites
from .approaches import LONGEST_LOOK, Outcome, Visit, Walker, is_among, middle_of
from .filming import Piece, Shot, Shots
from .hand_camera import Aim
from .sprites import Stage


class Pitch:
    """Rendered dice on a stage, and what players do with them. Each method gives one visit."""

    def __init__(self, stage: Stage, walker: Walker) -> None:
        self.dice: list[Piece] = []
        self.idle: list[Piece] = []
        self.last_thrown: list[int] = []
        self.stage, self._walker, self._rng = stage, walker, walker.rng
        self._width = stage.die_width
        self._middle = complex(*stage.ground.shape[1::-1]) / 2

    def throw(self, faces: Sequence[int], case: str = "a new throw") -> Visit:
        outcome = self._throw(faces)
        return self._visit(case, self._walker.visit(*self.picture()), DueThrow(len(faces)), outcome)

    def same_faces_again(self) -> Visit:
        return self.throw([die.value for die in self.dice], "the same faces in new places")

    def rethrow(self, kept: Sequence[Piece], faces: Sequence[int], carried_off: bool = False) -> Visit:
        """A die that shows a face that has just gone may only have been moved."""
        gone = [die.value for die in self.dice if carried_off or die not in kept]
        wanted = DueThrow(len(kept) + len(faces), rethrow=True, fewer=carried_off)
        self.dice = [] if carried_off else list(kept)
        self._scatter(faces)
        case = "kept dice carried off" if carried_off else "kept dice left lying"
        outcome = Outcome.ASK if is_among(faces, gone) else Outcome.ENTER
        visit = self._visit(case, self._walker.visit(*self.picture()), wanted, outcome)
        return replace(visit, carried_off=tuple(die.value for die in kept if carried_off))

    def throw_one_of_several(self, face: int) -> Visit:
        lying = self.dice + self.idle
        taken = lying.pop(self._rng.randrange(len(lying)))
        self.dice, self.idle = [], lying
        self._scatter([face])
        outcome = Outcome.ASK if face == taken.value else Outcome.ENTER
        return self._visit(
            "one die among idle ones", self._walker.visit(*self.picture()), DueThrow(1), outcome
        )

    def come_back(self, rethrow: bool = False) -> Visit:
        shots = self._walker.visit(*self.picture(), seconds=1.5)
        return self._visit(
            "already entered", shots, DueThrow(len(self.dice), rethrow, rethrow), Outcome.NOTHING
        )

    def nudge(self) -> Visit:
        die = self._rng.choice(self.dice)
        self.dice.remove(die)
        at = self._free_place(complex(*die.at), 1.5)
        self.dice.append(Piece(die.sprite.turned(self._rng.uniform(-30, 30)), (at.real, at.imag), die.value))
        shots = self._walker.visit(*self.picture(), seconds=1.5)
        return self._visit("a nudge", shots, DueThrow(len(self.dice), len(self.dice) > 3), Outcome.NOTHING)

    def throw_partly_in_view(self, faces: Sequence[int]) -> Visit:
        outcome = self._throw(faces)
        ground, dice = self.picture()
        spare = sum(map(middle_of, dice[len(faces) :])) or self._middle
        furthest = max(dice[: len(faces)], key=lambda die: abs(middle_of(die) - spare))
        case = "a spare in view and a die outside" if self.idle else "partly in view"
        return self._visit(
            case, self._walker.visit_in_part(ground, dice, furthest), DueThrow(len(faces)), outcome
        )

    def show_a_spare(self, faces: Sequence[int], spare: int) -> Visit:
        """The game has to ask which it is, and then knows."""
        self._throw(faces)
        self._scatter([spare])
        self.idle = [self.dice.pop()]
        return self._visit(
            "a spare, first seen", self._walker.visit(*self.picture()), DueThrow(len(faces)), Outcome.ASK
        )

    def throw_while_watched(self, faces: Sequence[int]) -> Visit:
        outcome = self._throw(faces)
        return self._visit("still rolling", self._rolling(), DueThrow(len(faces)), outcome)

    def carry(self, faces: Sequence[int]) -> Visit:
        self.dice = []
        return self._visit("being carried", self._carrying(faces), DueThrow(len(faces)), Outcome.NOTHING)

    def _rolling(self) -> Shots:
        walker, rng, rests = self._walker, self._rng, self.dice
        ground, dice = self.picture()
        aim = walker.aim_at(dice)
        self.dice = []
        yield from walker.walk_up(*self.picture(), aim)
        start = self._middle + cmath.rect(7 * self._width, rng.uniform(0, math.tau))
        paces = [1.0, *(rng.uniform(1, 2) for _ in rests[1:])]
        for share in walker.camera.swing(aim, rng.uniform(0.8, 1.3)):
            self.dice = []
            for die, pace in zip(rests, paces, strict=True):
                # In a short exposure a tumbling die is sharp, and shows some face.
                left, face = max(1 - share * pace, 0), rng.randint(1, 6)
                at = complex(*die.at) + (start - complex(*die.at)) * left**2
                self.dice.append(self._piece(face, at) if left else die)
            shot = walker.camera.shoot(*self.picture())
            walker.ready_at = shot.seconds if share == 1 else None
            yield shot
        yield from walker.look(ground, dice, aim, LONGEST_LOOK)

    def _carrying(self, faces: Sequence[int]) -> Shots:
        """On an open hand, which the camera follows at a stroll."""
        rng, camera, width = self._rng, self._walker.camera, self._width
        hand = sprites.hand(rng, 1.3 * width, 8 * width, -math.pi / 2, 2.6, rng.randrange(5))
        steps = [1.05 * width * complex(index % 2 - 0.5, index // 2 + 1) for index in range(len(faces))]
        held = [self._piece(face, self._middle) for face in faces]
        way = cmath.rect(rng.uniform(1.5, 4) * width, rng.uniform(0, math.tau))
        camera.seconds += 3
        camera.aim = Aim(self._middle - way, 9 * width)
        for share in camera.swing(camera.aim, 2):
            at = self._middle + way * (2 * share - 1)
            camera.aim = replace(camera.aim, centre=at + 2 * width * 1j)
            for die, step in zip(held, steps, strict=True):
                die.at = (at + step).real, (at + step).imag
            yield camera.shoot(*self.picture([Piece(hand, (at.real, at.imag)), *held]))

    def _visit(self, case: str, shots: Iterator[Shot], wanted: DueThrow, outcome: Outcome) -> Visit:
        return Visit(case, shots, wanted, outcome, tuple(sorted(die.value for die in self.dice)))

    def _throw(self, faces: Sequence[int]) -> Outcome:
        alike = len(faces) < 3 and is_among(faces, [die.value for die in self.dice])
        self.dice = []
        self._scatter(faces)
        return Outcome.ASK if alike else Outcome.ENTER

    def _scatter(self, faces: Sequence[int]) -> None:
        self.last_thrown = list(faces)
        for face in faces:
            self.dice.append(self._piece(face, self._free_place(self._middle, 3.3)))

    def _piece(self, face: int, at: complex) -> Piece:
        return Piece(self.stage.resting(face, (at.real, at.imag)), (at.real, at.imag), face)

    def _free_place(self, near: complex, widths: float) -> complex:
        while True:
            at = near + cmath.rect(
                widths * self._width * math.sqrt(self._rng.random()), self._rng.uniform(0, math.tau)
            )
            if all(abs(at - complex(*die.at)) > 1.1 * self._width for die in self.dice + self.idle):
                return at

    def picture(self, above: Sequence[Piece] = ()) -> tuple[MatLike, list[Die]]:
        picture, dice, half = self.stage.ground.copy(), [], self._width / 2
        for piece in (*self.dice, *self.idle, *above):
            piece.sprite.lay(picture, piece.at)
            x, y = piece.at
            if piece.value:
                dice.append(
                    Die(
                        piece.value, 1.0, (round(x - half), round(y - half), round(x + half), round(y + half))
                    )
                )
        return picture, dice


def _faces(rng: Rng, count: int) -> list[int]:
    return [rng.randint(1, 6) for _ in range(count)]


def _five_dice(pitch: Pitch, rng: Rng) -> Iterator[Visit]:
    yield pitch.throw(_faces(rng, 5))
    yield pitch.rethrow(rng.sample(pitch.dice, 2), _faces(rng, 3))
    yield pitch.come_back(rethrow=True)
    yield pitch.rethrow(rng.sample(pitch.dice, 3), _faces(rng, 2))
    yield pitch.throw_partly_in_view(_faces(rng, 5))
    yield pitch.nudge()
    yield pitch.throw_while_watched(_faces(rng, 5))
    yield pitch.rethrow(pitch.dice[:2], _faces(rng, 3), carried_off=True)


def _three_dice(pitch: Pitch, rng: Rng) -> Iterator[Visit]:
    yield pitch.throw(_faces(rng, 3))
    yield pitch.come_back()
    yield pitch.same_faces_again()
    yield pitch.carry(_faces(rng, 3))
    yield pitch.throw_while_watched(_faces(rng, 3))
    yield pitch.throw(_faces(rng, 3))
    yield pitch.throw_one_of_several(rng.randint(1, 6))
    yield pitch.throw_one_of_several(rng.randint(1, 6))


def _one_die_then_a_spare(pitch: Pitch, rng: Rng) -> Iterator[Visit]:
    yield pitch.throw(_faces(rng, 1))
    yield pitch.come_back()
    yield pitch.throw(_faces(rng, 1))
    yield pitch.throw_while_watched(_faces(rng, 1))
    yield pitch.show_a_spare(_faces(rng, 5), rng.randint(1, 6))
    yield pitch.throw(_faces(rng, 5), "beside a spare")
    yield pitch.throw_partly_in_view(_faces(rng, 5))
    yield pitch.come_back()


GAMES: tuple[Callable[[Pitch, Rng], Iterator[Visit]], ...] = (_five_dice, _three_dice, _one_die_then_a_spare)
