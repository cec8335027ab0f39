"""A photo's way from its upload, through any questions, to a move that is made at most once."""

import secrets
import threading
import time
from dataclasses import dataclass, field, replace

from pipsight.scoring import Match, Source
from pipsight.scoring.throws import Answer, Memory, Moves, Observation, Question, interpret
from pipsight.scoring.throws.memory import likely_counts, standing_steps
from pipsight.scoring.throws.observation import SeenDice
from pipsight.service import limits
from pipsight.service.errors import Busy, NotFound, Refused, Stale
from pipsight.service.game import Game
from pipsight.service.games import Games, played
from pipsight.service.host import Host
from pipsight.service.photos.kept import KeptPhotos, picture_to_keep
from pipsight.service.photos.record import PhotoRecord, PhotoRecords
from pipsight.service.throws.learned import LearnedDice, TaughtReader
from pipsight.service.throws.seen import seen_in_photo
from pipsight.vision.reading import Reading

_SECONDS_TO_ANSWER = 30 * 60
_MOST_OPEN = 2000
_BAG_HINT = "Put the spare die in the bag: photos then need fewer taps."


@dataclass(frozen=True)
class Shot:
    """A picture that was taken for a game."""

    game_id: str
    version: int
    """The game's version when it was taken, or last asked about."""
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    final: bool = False
    retake: bool = False
    """It takes the place of the last move, which stands until this one is entered."""
    reading: Reading | None = None
    expires: float = field(default_factory=lambda: time.monotonic() + _SECONDS_TO_ANSWER)


@dataclass(frozen=True)
class Asked:
    id: str
    question: Question
    match: Match
    """The one that it is about, which for a retake is before the last move."""
    shot: Shot


@dataclass(frozen=True)
class Outcome:
    photo: str
    game: Game
    seen: Observation
    entered: tuple[str, ...] | None = None
    asked: Asked | None = None
    hint: str | None = None
    entered_at: int | None = None
    """The version that its throw made. The game may have moved on by the time that a retry is answered."""
    outdated: bool = False
    """Its throw was taken back, or so corrected that what the photo shows is no longer known."""


class PhotoFlow:
    def __init__(
        self, games: Games, records: PhotoRecords, host: Host, kept: KeptPhotos, learned: LearnedDice
    ) -> None:
        self._learned = learned
        self._games = games
        self._records = records
        self._host = host
        self._kept = kept
        self._lock = threading.Lock()
        self._open: dict[tuple[str, str], Asked] = {}
        self._pictures: dict[tuple[str, str], bytes] = {}
        """Only if photos are kept, and only the newest."""

    async def upload(self, shot: Shot, image: bytes) -> Outcome:
        game, memory = self._games.get(shot.game_id), self._records.memory(shot.game_id)
        if entered := self.entered(game.id, shot.id):
            return entered
        async with self._host.reader_turn() as reader:
            counts = likely_counts(_match_for(shot, game), memory)
            reading = await TaughtReader(reader, self._learned).read_async(image, counts)
            if self._kept.enabled:
                self._hold_picture(shot, picture_to_keep(await self._host.open_photo(image)))
        return self.settle(replace(shot, reading=reading), seen_in_photo(reading))

    def asked(self, game_id: str, photo_id: str) -> Asked:
        asked = self._open.get((game_id, photo_id))
        if asked is None or asked.shot.expires < time.monotonic():
            raise NotFound("That photo is no longer held. Take it again, or tap the dice in.")
        return asked

    def answer(self, asked: Asked, answer: Answer | Moves | SeenDice | None) -> Outcome:
        """None says that the photo shows no new throw."""
        if answer is None:
            return Outcome(asked.shot.id, self._games.get(asked.shot.game_id), asked.question.seen, ())
        return self.settle(asked.shot, asked.question.answered(answer))

    def entered(self, game_id: str, photo_id: str) -> Outcome | None:
        """With the dice as any correction has left them."""
        if (record := self._records.find(game_id, photo_id)) is None:
            return None
        game = self._games.get(game_id)
        version = record.interpretation.version
        standing = record.as_it_stands(standing_steps(game.match).get(version))
        seen = standing or record.interpretation.seen
        return Outcome(photo_id, game, seen, record.moves, entered_at=version, outdated=standing is None)

    def settle(self, shot: Shot, seen: Observation) -> Outcome:
        """Enter what was seen, or ask about it."""
        while True:
            game, memory = self._games.get(shot.game_id), self._records.memory(shot.game_id)
            # A second copy of this request may have entered the throw while this one was being read.
            if entered := self.entered(game.id, shot.id):
                return entered
            if game.moved_on_since(shot.version, undoing=shot.retake):
                shot, seen = replace(shot, retake=False), replace(seen, overtaken=True)
            match = _match_for(shot, game)
            ranked = [choice.move for choice in self._games.analysis(game).advice.choices]
            verdict = interpret(match, seen, memory, ranked)
            if isinstance(verdict, Question):
                asked = Asked(secrets.token_hex(4), verdict, match, replace(shot, version=game.version))
                self._hold(asked)
                return Outcome(shot.id, game, verdict.seen, asked=asked)
            try:
                return self._enter(shot, game, memory, seen, verdict)
            except Stale:
                continue

    def _enter(self, shot: Shot, game: Game, memory: Memory, seen: Observation, verdict: Moves) -> Outcome:
        match, (*before, text) = _match_for(shot, game), verdict.moves
        state = played(match, before).state
        roll, wanted = state.read(text), None if state.finished else state.wanted
        if roll.verb != "roll":
            raise Refused(f"A photo is entered as a 'roll', not as '{roll.verb}'.")
        if shot.final and wanted and wanted.may_be_final:
            roll = replace(roll, words=("final",))
        moves = (*(["undo"] if shot.retake else []), *before, str(roll))
        interpretation = memory.after(match, seen, verdict).interpretations[0]

        def store(after: Game) -> None:
            record = PhotoRecord(shot.id, replace(interpretation, version=after.version), moves, state.seat)
            self._records.add(after.id, record)

        game = self._games.play(game.id, moves, game.version, Source.PHOTO, also_store=store)
        with self._lock:
            self._open.pop((game.id, shot.id), None)
            picture = self._pictures.pop((game.id, shot.id), None)
        if shot.reading:
            self._learned.learn(game, shot.reading, interpretation.seen)
        bag_helps = interpretation.seen.left_out and seen.confirmed and wanted and not wanted.own_dice
        hint = (picture and self._kept.keep(game, picture)) or (_BAG_HINT if bag_helps else None)
        return Outcome(shot.id, game, interpretation.seen, moves, hint=hint, entered_at=game.version)

    def _hold(self, asked: Asked) -> None:
        key, now = (asked.shot.game_id, asked.shot.id), time.monotonic()
        with self._lock:
            self._open = {at: each for at, each in self._open.items() if each.shot.expires >= now}
            if key not in self._open and len(self._open) >= _MOST_OPEN:
                raise Busy(f"Too many photos wait for an answer: the limit is {_MOST_OPEN}. Tap the dice in.")
            self._open[key] = asked

    def _hold_picture(self, shot: Shot, picture: bytes) -> None:
        with self._lock:
            self._pictures[shot.game_id, shot.id] = picture
            if len(self._pictures) > limits.PHOTOS_AT_ONCE:
                del self._pictures[next(iter(self._pictures))]


def _match_for(shot: Shot, game: Game) -> Match:
    return game.match.play("undo") if shot.retake else game.match
