"""Rules on one throw: it is entered if it can mean only one thing, and otherwise asked about."""

from collections.abc import Sequence
from dataclasses import replace

from pipsight.scoring.games.dice import handfuls, without
from pipsight.scoring.games.moves import Dice, Move
from pipsight.scoring.match.match import Match
from pipsight.scoring.wording import dice_count, spoken, with_names

from .cast import Cast
from .evidence import Memory
from .ruling import Moves, Option, Question, Ruling
from .ways import Way, ways_on, ways_to_next_turn


class Referee:
    def __init__(self, match: Match, cast: Cast, memory: Memory, ranked: Sequence[str] = ()) -> None:
        self._match, self._state = match, match.state
        self._cast, self._memory, self._ranked = cast, memory, ranked
        self._count = len(cast.thrown)
        self._mover = match.names[match.state.seat]

    def rule(self) -> Ruling:
        ruling = self._rule_as_if_sure()
        why = self._cast.why_unsure
        if why is None:
            return ruling
        if isinstance(ruling, Question):
            return replace(ruling, text=f"{ruling.text} {why}")
        enter = Option(f"Enter {spoken(self._cast.values)}", ruling)
        return self._ask("unsure", f"Check {self._mover}'s throw. {why}", [enter])

    def _rule_as_if_sure(self) -> Ruling:
        state = self._state
        if self._match.mover and self._match.mover.computer:
            return self._ask("not-now", f"It is {self._mover}'s turn. This throw will wait for yours.")
        every_way = ways_on(state)
        ways = [way for way in every_way if way.count == self._count]
        if ways and not ways[0].choices:
            return self._as_due(ways[0], ways[1:])

        next_turn = self._next_turn()
        if ways and next_turn:
            return self._whose(f"All {self._count} dice were thrown. Is {self._mover}'s turn over?", ways)
        if next_turn:
            return self._whose(f"{self._mover}'s turn is still open. How did it end?", [])
        if ways:
            return self._after_a_keep(ways)
        return self._wrong_count(every_way)

    def _as_due(self, due: Way, other_keeps: Sequence[Way]) -> Ruling:
        """The throw is of the size that the game waits for."""
        state, cast, wanted = self._state, self._cast, self._state.wanted
        if wanted and wanted.own_dice and self._memory.is_another_players_die(state, cast):
            return self._whose(f"That looks like another player's die, not {self._mover}'s.", [due])
        seen = self._memory.what_was_kept(state, cast, other_keeps)
        if wanted and seen and seen.kept != wanted.aside:
            options = [self._kept(seen.kept, seen), self._kept(wanted.aside, due)]
            return self._ask(
                "kept", f"{self._mover} seems to have kept other dice than were entered.", options
            )
        return self._moves(due)

    def _kept(self, dice: Dice, way: Way) -> Option:
        return Option(f"Kept {spoken(dice) or 'none'}", self._moves(way))

    def _after_a_keep(self, ways: Sequence[Way]) -> Ruling:
        if way := self._memory.what_was_kept(self._state, self._cast, ways):
            return self._moves(way)
        likeliest = self._memory.likeliest_first(self._cast, ways)
        options = [self._kept(way.kept, way) for way in likeliest]
        text = f"{self._mover} threw {dice_count(self._count)}. Which were kept? Or throw the rest."
        return self._ask("kept", text, options)

    def _whose(self, text: str, ways: Sequence[Way]) -> Question:
        endings = [Option(self._ending(way), self._moves(way)) for way in self._next_turn()]
        own = [Option(f"It is {self._mover}'s throw", self._moves(way)) for way in ways[:1]]
        return self._ask("whose", text, [*endings[:1], *own, *endings[1:]])

    def _wrong_count(self, ways: Sequence[Way]) -> Question:
        if not ways or ways[0].choices:
            return self._ask(
                "not-now", f"No throw of {dice_count(self._count)} is due. {self._state.prompt()}"
            )
        due = ways[0].count
        text = f"{self._mover} threw {dice_count(self._count)}, not {due}."
        if self._count < due:
            return self._ask("missing", f"{text} Throw the rest, or tap it in.")
        values = self._cast.values
        options = [
            Option(f"Without the {spoken(without(values, dice) or ())}", self._moves(ways[0], dice))
            for dice in (handfuls(values, due) if self._count == due + 1 else ())
        ]
        return self._ask("extra", f"{text} Leave out what does not count.", options)

    def _next_turn(self) -> list[Way]:
        return [way for way in ways_to_next_turn(self._state, self._ranked) if way.count == self._count]

    def _ending(self, way: Way) -> str:
        steps = [
            f"{choice.label}, {choice.points}" if choice.kind == "score" else choice.label
            for choice in way.choices
        ]
        ending = with_names(", ".join(steps), self._match.names)
        return f"{ending}. {self._match.names[way.state.seat]} threw"

    def _moves(self, way: Way, dice: Dice | None = None) -> Moves:
        chosen = tuple(choice.move for choice in way.choices)
        # A person's dice are never the computer's throw. They stay held until it has played.
        if self._match.players[way.state.seat].computer:
            return chosen
        return (*chosen, str(Move("roll", dice or self._cast.values)))

    def _ask(self, kind: str, text: str, options: Sequence[Option] = ()) -> Question:
        return Question(kind, text, self._cast.thrown, tuple(options))
