"""A photo's way from its upload, through any questions, to a move that is made at most once."""

import secrets
import threading
import time
from dataclasses import dataclass, field, replace
from functools import partial

from pipsight.scoring.phrases import Phrase, phrase
from pipsight.scoring.throws.memory import Interpretation, likely_counts, standing_steps
from pipsight.scoring.throws.observation import Observation
from pipsight.scoring.throws.questions import Question
from pipsight.service import limits
from pipsight.service.errors import Busy, NotFound
from pipsight.service.game import Game
from pipsight.service.games import Games
from pipsight.service.host import Host
from pipsight.service.photos.kept import KeptPhotos, picture_to_keep
from pipsight.service.photos.record import PhotoRecords, as_it_stands
from pipsight.service.throws.learned import LearnedDice, TaughtReader
from pipsight.service.throws.scorer import Scorer
from pipsight.service.throws.seen import seen_in_photo
from pipsight.vision.reading import Reading

_SECONDS_TO_ANSWER = 30 * 60
_MOST_OPEN = 2000
_BAG_HINT = phrase("Put the spare die in the bag: photos then need fewer taps.")


@dataclass(frozen=True)
class Snapshot:
    """A picture that was taken for a game, and what has come of it so far."""

    game: Game
    version: int
    """The game's when it was taken or last asked about. Once it is entered, the one that its throw made."""
    seen: Observation
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    reading: Reading | None = None
    picture: bytes | None = None
    """Only if photos are kept, and only for the newest of those that wait."""
    expires: float = field(default_factory=lambda: time.monotonic() + _SECONDS_TO_ANSWER)
    question: Question | None = None
    entered: tuple[str, ...] | None = None
    outdated: bool = False
    """Its throw was taken back, or so corrected that what the photo shows is no longer known."""
    hint: Phrase | None = None


class PhotoFlow:
    def __init__(
        self, games: Games, records: PhotoRecords, host: Host, kept: KeptPhotos, learned: LearnedDice
    ) -> None:
        self._games, self._records, self._host = games, records, host
        self._kept, self._learned = kept, learned
        self._lock = threading.Lock()
        self._open: dict[tuple[str, str], Snapshot] = {}

    async def upload(self, photo: Snapshot, image: bytes) -> Snapshot:
        """What is `seen` has no dice yet, only what the player said of the throw."""
        game, said = photo.game, photo.seen
        if entered := self._entered(game.id, photo.id):
            return entered
        match = game.match.play("undo") if said.retake else game.match
        counts = likely_counts(match, self._records.memory(game.id), said.channel)
        async with self._host.reader_turn() as reader:
            reading = await TaughtReader(reader, self._learned).read_async(image, counts)
            picture = picture_to_keep(await self._host.open_photo(image)) if self._kept.enabled else None
        seen = replace(seen_in_photo(reading), final=said.final, retake=said.retake)
        return self.settle(replace(photo, seen=seen, reading=reading, picture=picture))

    def find(self, game_id: str, photo_id: str) -> Snapshot:
        """One that was entered, or that waits for an answer."""
        photo = self._entered(game_id, photo_id) or self._open.get((game_id, photo_id))
        if photo is None or photo.expires < time.monotonic():
            raise NotFound("That photo is no longer held. Take it again, or tap the dice in.")
        return replace(photo, game=self._games.get(game_id))

    def settle(self, photo: Snapshot) -> Snapshot:
        """Enter what was seen, or ask about it."""
        game = self._games.get(photo.game.id)
        # A second copy of this request may enter the throw at any time. It then overtakes this one.
        if entered := self._entered(game.id, photo.id):
            return entered
        scorer = Scorer(self._games, game, self._records.memory(game.id))
        scorer.add(replace(photo.seen, overtaken=game.moved_on_since(photo.version, photo.seen.retake)))
        scorer.advance(partial(self._records.add, photo.id))
        game, question = scorer.game, scorer.question
        if question is None:
            return self._finish(photo, game, scorer.memory[0])
        asked = replace(photo, game=game, version=game.version, seen=question.seen, question=question)
        return self._entered(game.id, photo.id) or self._hold(asked)

    def _entered(self, game_id: str, photo_id: str) -> Snapshot | None:
        """With the dice as any correction has left them."""
        if (throw := self._records.find(game_id, photo_id)) is None:
            return None
        game = self._games.get(game_id)
        seen = as_it_stands(throw, standing_steps(game.match))
        photo = Snapshot(game, throw.version, seen or throw.seen, photo_id)
        return replace(photo, entered=throw.moves, outdated=seen is None)

    def _finish(self, photo: Snapshot, game: Game, throw: Interpretation) -> Snapshot:
        game, seen = replace(game, match=game.match.at(throw.version)), throw.seen
        with self._lock:
            self._open.pop((game.id, photo.id), None)
        if photo.reading:
            self._learned.learn(game, photo.reading, seen)
        wanted = game.match.last_step and game.match.last_step.before.wanted
        bag_helps = seen.left_out and seen.confirmed and wanted and not wanted.own_dice
        hint = (photo.picture and self._kept.keep(game, photo.picture)) or (_BAG_HINT if bag_helps else None)
        return Snapshot(game, throw.version, seen, photo.id, entered=throw.moves, hint=hint)

    def _hold(self, photo: Snapshot) -> Snapshot:
        key, now = (photo.game.id, photo.id), time.monotonic()
        with self._lock:
            waiting = {at: each for at, each in self._open.items() if each.expires >= now and at != key}
            if len(waiting) >= _MOST_OPEN:
                raise Busy("Already {most} photos wait for an answer. Tap the dice in.", most=_MOST_OPEN)
            for at in [at for at, each in waiting.items() if each.picture][: -limits.PHOTOS_AT_ONCE]:
                waiting[at] = replace(waiting[at], picture=None)
            self._open = waiting | {key: photo}
        return photo
