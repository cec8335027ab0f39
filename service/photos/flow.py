"""A photo's way from its upload, through any questions, to a move that is made at most once."""

import secrets
import threading
from dataclasses import dataclass, field, replace
from functools import partial

from pipsight.scoring.phrases import Faces, Phrase, phrase
from pipsight.scoring.throws.interpret import interpret
from pipsight.scoring.throws.joining import with_picture
from pipsight.scoring.throws.memory import (
    Interpretation,
    Memory,
    counted_spare,
    likely_counts,
    standing_steps,
)
from pipsight.scoring.throws.observation import Observation
from pipsight.scoring.throws.questions import Question
from pipsight.scoring.throws.retakes import before_retake, to_retake
from pipsight.service import limits
from pipsight.service.errors import DiceTooSmall, NotFound, Refused
from pipsight.service.game import Game
from pipsight.service.games import Games
from pipsight.service.host import Host
from pipsight.service.photos.ground import PhotoGround
from pipsight.service.photos.kept import KeptPhotos, picture_to_keep
from pipsight.service.photos.record import PhotoRecords, as_it_stands
from pipsight.service.throws.learned import LearnedDice
from pipsight.service.throws.pending import Pending, Record, load_observation
from pipsight.service.throws.scorer import Scorer
from pipsight.service.throws.seen import seen_in_photo
from pipsight.vision.reading import ANY_COUNT, Count, Reading

_SECONDS_TO_ANSWER = 7 * 24 * 60 * 60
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
    """Only if photos are kept."""
    question: Question | None = None
    entered: tuple[str, ...] | None = None
    outdated: bool = False
    """Its throw was taken back, or so corrected that what the photo shows is no longer known."""
    hint: Phrase | None = None


class PhotoFlow:
    def __init__(
        self,
        games: Games,
        records: PhotoRecords,
        asked: Pending,
        host: Host,
        kept: KeptPhotos,
        learned: LearnedDice,
    ) -> None:
        self._games, self._records, self._asked, self._host = games, records, asked, host
        self._kept, self._learned, self._ground = kept, learned, PhotoGround()
        self._lock = threading.Lock()
        self._looks: dict[str, tuple[Reading | None, bytes | None]] = {}
        """The readings and pictures of the newest that wait. They only teach, so they are not stored."""

    async def upload(self, photo: Snapshot, image: bytes, least_die: int = 0) -> Snapshot:
        """What is `seen` has no dice yet, only what the player said of the throw."""
        game, said = photo.game, photo.seen
        if entered := self._entered(game.id, photo.id):
            return entered
        match = before_retake(game.match) if said.retake else game.match
        photo = await self._read(photo, image, likely_counts(match, self._records.memory(game.id)), least_die)
        return self.settle(replace(photo, seen=replace(photo.seen, final=said.final, retake=said.retake)))

    async def add(self, first: Snapshot, picture_id: str, image: bytes, least_die: int = 0) -> Snapshot:
        """A picture of more dice of a throw that is asked about. Sent again, it adds nothing."""
        picture_id = picture_id[:12]
        if first.question is None or first.seen.id == picture_id:
            return first
        if not first.question.editable:
            raise Refused("Answer the question about this throw before you add a photo.")
        later = await self._read(first, image, ANY_COUNT, least_die)
        return self.settle(replace(later, seen=with_picture(first.seen, replace(later.seen, id=picture_id))))

    async def _read(self, photo: Snapshot, image: bytes, counts: Count | None, least_die: int) -> Snapshot:
        async with self._host.reader_turn() as reader:
            opened = await self._host.open_photo(image)  # Only once: the phone's page hands its pixels over.
            reading = await reader.read_async(opened, counts, memory=self._learned.memory)
            if reading.narrowest < least_die:
                raise DiceTooSmall
            picture = picture_to_keep(opened) if self._kept.enabled else None
            # A retake, or more dice of a throw, does not follow the last picture.
            memory = () if photo.seen.retake or photo.question else self._records.memory(photo.game.id)
            seen = self._ground.marked(photo.game, memory, seen_in_photo(reading), opened, reading)
        return replace(photo, seen=seen, reading=reading, picture=picture)

    def find(self, game_id: str, photo_id: str) -> Snapshot:
        """One that was entered, or that waits for an answer."""
        game = self._games.get(game_id)
        waiting = self._asked.get(_key(game_id, photo_id), partial(self._load, game, photo_id))
        if photo := self._entered(game_id, photo_id) or waiting:
            return photo
        raise NotFound("That photo is no longer held. Take it again, or tap the dice in.")

    def ask_again(self, photo: Snapshot) -> Snapshot:
        """The question as it stands after the moves since. It enters nothing."""
        return self.settle(photo) if _is_overtaken(photo, photo.game) else photo

    def settle(self, photo: Snapshot) -> Snapshot:
        """Enter what was seen, or ask about it."""
        game = self._games.get(photo.game.id)
        # A second copy of this request may enter the throw at any time. It then overtakes this one.
        if entered := self._entered(game.id, photo.id):
            return entered
        scorer = Scorer(self._games, game, self._records.memory(game.id))
        scorer.add(replace(photo.seen, overtaken=_is_overtaken(photo, game)))
        scorer.advance(partial(self._record, photo.id))
        game, question = scorer.game, scorer.question
        if question is None:
            return self._finish(photo, game, scorer.memory)
        if entered := self._entered(game.id, photo.id):
            return entered
        self._hold(photo, {"version": game.version, "seen": scorer.throws[0], "ranked": scorer.ranked})
        return replace(photo, game=game, version=game.version, seen=question.seen, question=question)

    def _record(self, photo_id: str, throw: Interpretation, game: Game) -> None:
        self._records.add(photo_id, throw, game)
        self._asked.drop(_key(game.id, photo_id))

    def _entered(self, game_id: str, photo_id: str) -> Snapshot | None:
        """With the dice as any correction has left them."""
        if (throw := self._records.find(game_id, photo_id)) is None:
            return None
        game = self._games.get(game_id)
        seen = as_it_stands(throw, standing_steps(game.match))
        photo = Snapshot(game, throw.version, seen or throw.seen, photo_id)
        return replace(photo, entered=throw.moves, outdated=seen is None)

    def _finish(self, photo: Snapshot, game: Game, memory: Memory) -> Snapshot:
        throw = memory[0]
        game, seen = replace(game, match=game.match.at(throw.version)), throw.seen
        with self._lock:
            self._looks.pop(_key(game.id, photo.id), None)
        if photo.reading:
            self._learned.learn(game, photo.reading, seen)
        hint = (photo.picture and self._kept.keep(game, photo.picture)) or _about_the_spare(game, memory)
        return Snapshot(game, throw.version, seen, photo.id, entered=throw.moves, hint=hint)

    def _hold(self, photo: Snapshot, record: Record) -> None:
        key = _key(photo.game.id, photo.id)
        with self._games.changing():
            self._asked.put(key, photo.game.id, record)
            self._asked.trim(_MOST_OPEN, _SECONDS_TO_ANSWER)
        with self._lock:
            looks = self._looks | {key: (photo.reading, photo.picture)}
            self._looks = dict([*looks.items()][-limits.PHOTOS_AT_ONCE :])

    def _load(self, game: Game, photo_id: str, record: Record) -> Snapshot | None:
        """The question is asked again, of the game as it was then."""
        version, seen = record["version"], load_observation(record["seen"])
        memory = self._records.memory(game.id, until=version)
        question = interpret(game.match.at(version), seen, memory, record["ranked"])
        if not isinstance(question, Question):
            return None
        reading, picture = self._looks.get(_key(game.id, photo_id), (None, None))
        return Snapshot(game, version, question.seen, photo_id, reading, picture, question)


def _is_overtaken(photo: Snapshot, game: Game) -> bool:
    """Dice that are known to replace a throw still do so after its keep or its box."""
    seen, match = photo.seen, game.match
    if seen.retake and seen.new and to_retake(match) == to_retake(match.at(photo.version)):
        return False
    return game.moved_on_since(photo.version, seen.retake)


def _about_the_spare(game: Game, memory: Memory) -> Phrase | None:
    seen, wanted = memory[0].seen, game.match.last_step and game.match.last_step.before.wanted
    if not (seen.left_out and wanted) or wanted.own_dice:
        return None
    if memory[1:] and (face := counted_spare(*memory[:2])):
        return phrase(
            "The throw before had a {face} too. If that was this spare, correct that throw.",
            face=Faces(face),
        )
    return _BAG_HINT if seen.confirmed else None


def _key(game_id: str, photo_id: str) -> str:
    return f"{game_id}/{photo_id}"
