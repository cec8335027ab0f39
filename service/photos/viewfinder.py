"""A phone that is pointed at the dice. Its frames become outlines, and each throw goes the way of a photo."""

import math
import threading
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from pipsight.scoring import Match
from pipsight.scoring.match.views import early_throw
from pipsight.scoring.memo import Memo
from pipsight.scoring.throws.holder import throws_since, was_given_by_result
from pipsight.scoring.throws.memory import Recall
from pipsight.scoring.throws.observation import UNSEEN
from pipsight.scoring.throws.questions import Reason
from pipsight.scoring.throws.repeats import left_lying
from pipsight.scoring.throws.retakes import before_retake, to_retake
from pipsight.scoring.throws.sequences import sequences_on
from pipsight.service.errors import Busy
from pipsight.service.game import Game
from pipsight.service.games import Games
from pipsight.service.host import Host
from pipsight.service.photos.flow import PhotoFlow, Snapshot
from pipsight.service.photos.record import PhotoRecords
from pipsight.service.throws.learned import LearnedDice
from pipsight.service.throws.seen import seen_in_viewfinder
from pipsight.vision.reading import Doubt, Reading

if TYPE_CHECKING:
    from pipsight.vision.watch import DueThrow, Preview, Throw, Viewfinder

_MOST_PHONES = 64


@dataclass(frozen=True)
class LiveFrame:
    device: str
    image: bytes
    """It is decoded only in its turn, since a small file may hold a huge picture."""
    seconds: float
    final: bool = False
    shutter: bool = False
    """The player wants an answer to this very frame."""
    dismissed: bool = False
    """The player has said that the last throw given was none."""
    asking: bool = False
    """The question about the last throw given is still open."""
    mending: bool = False
    """The player is changing a slot."""
    late: bool = False
    """It was taken while the last one was being read, and is only followed."""
    slots: Mapping[int, int] = field(default_factory=dict)
    """What the player has said of them, as `Viewfinder.tell` takes it."""
    version: int | None = None
    """The game's, as the page knows it."""


@dataclass(frozen=True)
class FrameResult:
    preview: "Preview"
    spares: frozenset[int]
    photo: Snapshot | None


@dataclass
class _Phone:
    finder: "Viewfinder"
    game_id: str
    version: int
    busy: threading.Lock = field(default_factory=threading.Lock)
    given: "tuple[str, Throw] | None" = None
    """The last throw, with the id of its photo."""
    spares: frozenset[int] = frozenset()
    saw_last_throw: bool = False
    unasked_at: int = -1
    """The version that was made by the last throw to go in with no question."""
    gathering: bool = False
    """Its last frame left some slots filled with new dice, and some empty."""
    cut_short: bool = False
    """The last throw was entered by other means during its walk, so the rest of those dice may fill slots."""
    seconds: float = -math.inf
    """When its last frame was taken."""
    said_before_a_break: frozenset[int] = frozenset()
    """The numbers of slots that were changed, and whose dice the finder will not know again."""

    def note_any_break(self, frame: LiveFrame) -> None:
        from pipsight.vision.track.settings import SETTINGS

        if not 0 <= frame.seconds - self.seconds < SETTINGS.long_gap:
            self.said_before_a_break = frozenset(number for number in frame.slots if number > 0)
        self.seconds = frame.seconds

    def go_on_to(self, game: Game) -> None:
        """The dice that the last game left lying are no throw in this one."""
        self.finder.remember()
        self.game_id, self.version = game.id, game.version
        self.given, self.spares, self.saw_last_throw = None, frozenset(), False
        self.unasked_at, self.gathering, self.cut_short = -1, False, False


class Viewfinders:
    def __init__(
        self, games: Games, photos: PhotoFlow, records: PhotoRecords, host: Host, learned: LearnedDice
    ) -> None:
        self._games = games
        self._photos = photos
        self._records = records
        self._host = host
        self._learned = learned
        self._phones: Memo[_Phone] = Memo(_MOST_PHONES)

    async def see(self, game_id: str, frame: LiveFrame) -> FrameResult:
        from pipsight.vision.watch import Viewfinder

        game = self._games.get(game_id)
        async with self._host.reader_turn() as reader:
            phone = self._phones.make_once(
                frame.device,
                lambda: _Phone(Viewfinder(reader), game.id, game.version),
            )
            if not phone.busy.acquire(blocking=False):
                raise Busy("The last frame is still being read.")
            try:
                return await self._see(phone, game_id, frame)
            finally:
                phone.busy.release()

    async def _see(self, phone: _Phone, game_id: str, frame: LiveFrame) -> FrameResult:
        from pipsight.vision.watch import Preview, Status

        picture = await self._host.open_photo(frame.image)
        if frame.late:
            phone.finder.follow(picture, frame.seconds)
            return FrameResult(Preview(was_read=False), phone.spares, None)
        game = self._games.get(game_id)
        if phone.game_id != game.id:
            phone.go_on_to(game)
        overtaken = self._catch_up(phone, game)
        if frame.dismissed and not overtaken:
            phone.finder.remember()
        # What was said of the slots before the page knew of a throw was said of that throw.
        page_is_behind = frame.version is not None and throws_since(game.match, frame.version)
        said = {} if overtaken or page_is_behind else frame.slots
        phone.finder.tell(said)
        phone.note_any_break(frame)
        last = to_retake(game.match)
        phone.finder.may_reopen = last is not None and last.entry == phone.unasked_at
        phone.finder.mending = frame.mending
        phone.finder.wanted = self._wanted(game, phone.spares)
        phone.finder.asking, phone.finder.memory = frame.asking, self._learned.memory
        if frame.shutter:
            shuttered = await phone.finder.shutter_async(picture, frame.seconds)
            preview = Preview(
                dice=shuttered.dice, throw=shuttered, width=shuttered.width, height=shuttered.height
            )
        else:
            preview = await phone.finder.see_async(picture, frame.seconds)
        phone.gathering = None in preview.slots and any(each and each.thrown for each in preview.slots)
        if (throw := preview.throw) is None:
            return FrameResult(preview, phone.spares | phone.finder.idle, None)
        if phone.said_before_a_break & said.keys():
            throw = replace(throw, doubt=throw.doubt or Doubt.GROUND_LOST)
        match = before_retake(game.match) if throw.reopens else game.match
        # As with a photo, whoever taps Read says that these dice are the throw.
        lying = () if frame.shutter else left_lying(game.match)
        seen = seen_in_viewfinder(throw, phone.saw_last_throw, _idle(throw, match, phone.spares), lying)
        maybe_tapped = not frame.shutter and was_given_by_result(game.match, replace(seen, dice=seen.counted))
        if maybe_tapped or (phone.cut_short and any(die.elsewhere for die in seen.counted)):
            seen = replace(seen, doubt=UNSEEN)
        reading = Reading(throw.width, throw.height, tuple(each.die for each in throw.dice if each.in_view))
        photo = Snapshot(game, game.version, replace(seen, final=frame.final), reading=reading)
        phone.given = photo.id, throw
        photo = self._photos.settle(photo)
        self._catch_up(phone, photo.game)
        phone.unasked_at = photo.version if photo.entered else phone.unasked_at
        if photo.question and photo.question.reason is Reason.NUDGED and not frame.shutter:
            # Thrown or nudged, the dice and the score are the same, so it is not worth a question.
            phone.finder.remember()
            return FrameResult(replace(preview, status=Status.ENTERED), phone.spares, None)
        return FrameResult(preview, phone.spares, photo)

    def _catch_up(self, phone: _Phone, game: Game) -> bool:
        """However a throw was entered since the last frame, the dice lately in view are no new throw."""
        since, phone.version = phone.version, game.version
        given = phone.given if since != game.version else None
        record = self._records.find(game.id, given[0]) if given else None
        throws = throws_since(game.match, since)
        if not (throws or record):
            return False
        phone.saw_last_throw = record is not None and all(
            record.version == each.entry for each in throws[-1:]
        )
        phone.cut_short = phone.gathering and not phone.saw_last_throw
        left_out = Counter[int]()
        if record and phone.given:
            if len(record.seen.counted) < len(phone.given[1].dice):
                left_out.update(each.die.value for each in phone.given[1].dice if not each.in_view)
                left_out.subtract(die.value for die in record.seen.counted if die.elsewhere)
            boxes = {die.box for die in record.seen.left_out}
            spares = {each.number for each in phone.given[1].dice if each.die.box in boxes}
            phone.spares = frozenset(spares or phone.spares) if record.spare else frozenset()
        phone.given = None
        phone.finder.remember(left_out.elements())
        return True

    def _wanted(self, game: Game, spares: frozenset[int]) -> "DueThrow | None":
        from pipsight.vision.watch import DueThrow

        match = game.match
        if match.finished or game.computer_to_move:
            return None
        if not (sequences := sequences_on(match)):
            early = early_throw(match.state, match.players)
            return DueThrow(early.count, spares=spares, early=True) if early else None
        due = sequences[0].wanted
        if not sequences[0].declared:
            most = max(sequence.wanted.count + len(sequence.wanted.aside) for sequence in sequences)
            return DueThrow(most, rethrow=True, fewer=True, spares=spares)
        if due.aside and not Recall(match, self._records.memory(game.id)).carried_off:
            return DueThrow(
                due.count + len(due.aside), rethrow=True, fewer=True, spares=spares, kept=due.aside
            )
        return DueThrow(due.count, rethrow=bool(due.may_keep), spares=spares, kept=due.aside)


def _idle(throw: "Throw", match: Match, spares: frozenset[int]) -> set[int]:
    """Dice that lie as before take no part, unless some may have been kept."""
    wanted = None if match.finished else match.state.wanted
    afresh = wanted is not None and not (wanted.aside or wanted.may_keep)
    return {each.number for each in throw.dice if not each.thrown and (afresh or each.number in spares)}
