"""A photo's way from its upload, through any questions, to a move that is made at most once."""

import hashlib
import secrets
import threading
import time
from dataclasses import dataclass, replace
from typing import Any

from pipsight.scoring import Source
from pipsight.service import limits
from pipsight.service.errors import NotFound, Refused, Stale
from pipsight.service.fields import Fields
from pipsight.service.game import Game
from pipsight.service.games import Games
from pipsight.service.host import Host
from pipsight.service.photos.dice import PhotoDice, dice_from_json, dice_json, dice_read, left_out
from pipsight.service.photos.kept import KeptPhotos, picture_to_keep
from pipsight.service.photos.questions import (
    Question,
    Throw,
    ask_if_overtaken,
    ask_if_same_throw,
    interpret,
    why_not_now,
)
from pipsight.service.photos.record import PhotoRecord, PhotoRecords
from pipsight.service.photos.repeats import repeats_last_photo, repeats_unphotographed_throw
from pipsight.service.photos.spares import Spares, carries_dice_off, certain_count, known_spares
from pipsight.vision.reading import Doubt, Reading

Outcome = dict[str, Any]

_SECONDS_TO_ANSWER = 30 * 60
_BAG_HINT = "Put the spare die in the bag: photos then need fewer taps."


@dataclass(frozen=True)
class _Upload:
    game_id: str
    id: str
    reading: Reading
    final: bool
    picture: bytes | None
    """Only if photos are kept."""
    expires: float
    asked_if_new: bool = False
    """If so, to go on with the photo is to say that its throw is a new one."""


class PhotoFlow:
    def __init__(self, games: Games, records: PhotoRecords, host: Host, kept: KeptPhotos) -> None:
        self._games = games
        self._records = records
        self._host = host
        self._kept = kept
        self._lock = threading.Lock()
        self._unanswered: dict[tuple[str, str], _Upload] = {}

    async def upload(
        self, game_id: str, image: bytes, version: int, request_id: str | None, final: bool
    ) -> Outcome:
        game = self._games.get(game_id)
        photo_id = hashlib.sha256((request_id or secrets.token_hex()).encode()).hexdigest()[:16]
        if entered := self._entered(game_id, photo_id):
            return entered
        async with self._host.reader_turn() as reader:
            reading = await reader.read_async(image, expect=certain_count(self._records, game))
            picture = picture_to_keep(image) if self._kept.enabled else None
        upload = _Upload(game_id, photo_id, reading, final, picture, time.monotonic() + _SECONDS_TO_ANSWER)
        game = self._games.get(game_id)
        if not why_not_now(game) and repeats_last_photo(self._records, game, reading):
            return self._ask(upload, game, dice_read(reading), ask_if_same_throw(in_same_places=True))
        return self._settle(upload, version)

    def answer(self, game_id: str, photo_id: str, answer: Fields) -> Outcome:
        if entered := self._entered(game_id, photo_id):
            return entered
        with self._lock:
            upload = self._unanswered.get((game_id, photo_id))
        if upload is None or upload.expires < time.monotonic():
            raise NotFound("That photo is no longer held. Take it again, or tap the dice in.")
        if answer.optional("discard", bool):
            return self._outcome(upload, self._games.get(game_id), dice_read(upload.reading), entered=[])
        if (final := answer.optional("final", bool)) is not None:
            upload = replace(upload, final=final)
        edited = None if answer.optional("dice", list) is None else dice_from_json(answer, "dice")
        chosen = None
        if (move := answer.optional_text("move")) is not None:
            chosen = Throw(move, dice_from_json(answer, "dice"), bool(answer.optional("spare_gone", bool)))
        return self._settle(upload, answer.integer("version"), edited, chosen)

    def _settle(
        self, upload: _Upload, version: int, edited: PhotoDice | None = None, chosen: Throw | None = None
    ) -> Outcome:
        game = self._games.get(upload.game_id)
        dice = dice_read(upload.reading) if edited is None else edited
        # The game's own count says more about a wrong count than the reader's doubt does.
        doubt = upload.reading.doubt
        if edited is not None or doubt is Doubt.WRONG_COUNT:
            doubt = None
        # A person who has left a die out has said which is the spare.
        spares = Spares() if left_out(dice, dice_read(upload.reading)) else known_spares(self._records, game)
        verdict = (
            why_not_now(game)
            or (ask_if_overtaken(game, edited) if version != game.version else chosen)
            or interpret(game.match.state, dice, spares, carries_dice_off(self._records, game), doubt)
        )
        if isinstance(verdict, Question):
            return self._ask(upload, game, dice, verdict)
        if not upload.asked_if_new:
            placed = repeats_last_photo(self._records, game, upload.reading, verdict.dice)
            if placed or repeats_unphotographed_throw(game.match, verdict.dice):
                return self._ask(upload, game, dice, ask_if_same_throw(placed, verdict if edited else None))
        try:
            return self._enter(upload, game, verdict, confirmed=edited is not None)
        except Stale:
            return self._settle(upload, version, edited, chosen)

    def _ask(self, upload: _Upload, game: Game, dice: PhotoDice, question: Question) -> Outcome:
        # A second copy of this request may have entered the throw while this one was being read.
        if entered := self._entered(game.id, upload.id):
            return entered
        if question.kind in ("same", "stale"):
            upload = replace(upload, asked_if_new=True)
        with self._lock:
            self._unanswered[game.id, upload.id] = upload
            if len(self._unanswered) > limits.PHOTOS_AT_ONCE:
                del self._unanswered[next(iter(self._unanswered))]
        outcome = self._outcome(upload, game, dice, entered=None)
        for place in question.proposed_spares:
            outcome["dice"][place]["spare"] = True
        return {**outcome, "question": question.to_json(game.version)}

    def _enter(self, upload: _Upload, game: Game, throw: Throw, confirmed: bool) -> Outcome:
        state, reading = game.match.state, upload.reading
        move = state.read(throw.move)
        if move.verb != "roll":
            raise Refused(f"A photo is entered as a 'roll', not as '{move.verb}'.")
        final = upload.final and state.wanted is not None and state.wanted.may_be_final and not move.words
        text = f"{move} final" if final else str(move)
        read = dice_read(reading)
        dropped = tuple(die.value for die in left_out(throw.dice, read))
        spare = () if throw.spare_gone else dropped or known_spares(self._records, game).lasting
        record = PhotoRecord(
            upload.id, reading.width, reading.height, read, throw.dice, text, state.seat, confirmed, spare
        )
        game = self._games.play(
            game.id,
            [text],
            game.version,
            Source.PHOTO,
            also_store=lambda after: self._records.add(after.id, after.version, record),
        )
        with self._lock:
            self._unanswered.pop((game.id, upload.id), None)
        hint = _BAG_HINT if dropped and state.wanted and not state.wanted.own_dice else None
        if upload.picture is not None:
            hint = self._kept.keep(game, upload.picture) or hint
        return {**self._outcome(upload, game, throw.dice, entered=[text]), "hint": hint}

    def _entered(self, game_id: str, photo_id: str) -> Outcome | None:
        record = self._records.find(game_id, photo_id)
        if record is None:
            return None
        return self._outcome(record, self._games.get(game_id), record.dice, entered=[record.move])

    def _outcome(
        self, photo: _Upload | PhotoRecord, game: Game, dice: PhotoDice, entered: list[str] | None
    ) -> Outcome:
        picture = photo.reading if isinstance(photo, _Upload) else photo
        return {
            "photo": photo.id,
            "width": picture.width,
            "height": picture.height,
            "dice": dice_json(dice),
            "entered": entered,
            "question": None,
            "hint": None,
            "state": self._games.state(game),
        }
