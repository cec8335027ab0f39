"""One round of UNO Dominos on the table: opening, laying, drawing, the words, UNO and the challenge."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from pipsight.scoring.errors import IllegalMove
from pipsight.scoring.games.moves import Move
from pipsight.scoring.games.tuples import added, changed
from pipsight.scoring.language import plural
from pipsight.scoring.phrases import Listed, Sentences, Who, phrase

from .rounds import TILES, Counting
from .tiles import DRAW_2, HALVES, NUMBERS, REVERSE, WILD_4, End, Half, is_doublet

OPENING_SIDES = 4
UNO_PENALTY = 2
CHALLENGE_PENALTY = 4
_DRAWS = {DRAW_2: 2, WILD_4: 4}

Placement = tuple[End, Half, Half]
"""An end, the half that touches it, and the half that is left open."""


@dataclass(frozen=True, kw_only=True)
class Tableau(Counting):
    ends: tuple[End, ...] = ()
    direction: int = 1
    drew: bool = False
    """The mover has drawn, and may now only lay that tile or pass."""
    passed: frozenset[int] = frozenset()
    """Who has passed at an empty pile since the last tile was laid."""
    called_uno: frozenset[int] = frozenset()
    laid: int = 0
    before_wild_4: Self | None = field(default=None, repr=False)
    """The table as it was before a Wild Draw 4 that may still be challenged."""

    @property
    def pile(self) -> int:
        return TILES - self.laid - sum(self.tiles)

    @property
    def silent(self) -> tuple[int, ...]:
        """Who is on one tile without having called UNO."""
        if self.phase != "playing":
            return ()
        return tuple(seat for seat in self.seats if self.tiles[seat] == 1 and seat not in self.called_uno)

    def _deal(self) -> Self:
        cleared = replace(self, ends=(), direction=1, drew=False, laid=0, before_wild_4=None)
        return replace(super(Tableau, cleared)._deal(), passed=frozenset(), called_uno=frozenset())

    def _take(self, seat: int, count: int) -> Self:
        """A penalty is as many tiles as the pile still has."""
        count = min(count, self.pile)
        if not count:
            return self._say("{who} has no tile to draw.", who=Who(seat))
        state = replace(self, tiles=added(self.tiles, seat, count), called_uno=self.called_uno - {seat})
        return state._say("{who} draws {count}.", who=Who(seat), count=count)

    def _open(self, seat: int, halves: Sequence[Half]) -> Self:
        self._check_present(seat)
        first, second = halves[0], halves[-1]
        if not is_doublet(first, second) or first.face not in NUMBERS:
            raise IllegalMove("A round opens with a numbered doublet, such as red-7 blue-7.")
        ends = tuple(End(side + 1, first, second) for side in range(OPENING_SIDES))
        state = replace(self, phase="playing", ends=ends, laid=1, tiles=added(self.tiles, seat, -1))
        return state._say("{who} opens with double {face}.", who=Who(seat), face=first.face)._pass_turn(
            self.seat_after(seat)
        )

    def _draw(self, seat: int) -> Self:
        self._check_present(seat)
        if not self.pile:
            raise IllegalMove("The pile is empty. {prompt}", prompt=self.prompt())
        if self.phase == "opening":
            return self._take(seat, 1)._pass_turn(self.seat_after(seat))
        if seat != self.seat:
            raise IllegalMove("Only the player whose turn it is may draw.")
        if self.drew:
            raise IllegalMove("A turn has one draw. {prompt}", prompt=self.prompt())
        return replace(self._take(seat, 1), drew=True, before_wild_4=None)

    def _pass(self) -> Self:
        if self.pile and not self.drew:
            raise IllegalMove("Who cannot play draws a tile first.")
        state = replace(self, passed=self.passed if self.drew else self.passed | {self.seat})
        state = replace(state, before_wild_4=None)._say("{who} passes.")
        if state.passed >= set(self.seats):
            return state._block()
        return state._next_player()

    @property
    def all_ends_dead(self) -> bool:
        return self.phase == "playing" and all(end.dead for end in self.ends)

    def _block(self) -> Self:
        return replace(self, phase="counting", before_wild_4=None)._say("The round is blocked.")._count_next()

    def _next_player(self) -> Self:
        return replace(self, drew=False)._pass_turn(self.seat_after(self.seat, self.direction))

    def _choose_way(self, move: Move) -> Placement:
        """The first half touches if it can. Ends that are alike in every way need no telling apart."""
        first, second = (HALVES[code] for code in move.words[:2])
        ends: Sequence[End] = self.ends
        if "on" in move.words:
            ends = [end for end in self.ends if str(end.id) == move.words[3]]
            if not ends:
                raise IllegalMove(
                    "There is no end {given}. The ends are 1 to {most}.",
                    given=move.words[3],
                    most=OPENING_SIDES,
                )
        ways = [(end, *way) for end in ends for way in end.ways(first, second)]
        if not ways:
            reasons = {end.id: reason for end in ends if (reason := end.refusal(first, second))}
            if len(ends) == 1:
                raise IllegalMove(
                    "That tile cannot go on end {end}: {reason}.", end=ends[0].id, reason=reasons[ends[0].id]
                )
            why = [
                phrase("Not on end {end}: {reason}.", end=end, reason=reason)
                for end, reason in reasons.items()
            ]
            raise IllegalMove("That tile cannot go on any end. {reasons}", reasons=Sentences(why))
        if len({(end.half, end.beside) for end, _, _ in ways}) > 1:
            places = dict.fromkeys(
                phrase("on {end} ({label})", end=end.id, label=end.label) for end, _, _ in ways
            )
            raise IllegalMove(
                "That tile fits more than one end. Lay it {places}.", places=Listed([*places], "or")
            )
        return ways[0]

    def _lay(self, move: Move) -> Self:
        end, touching, outer = self._choose_way(move)
        open_to_challenge = (touching, outer) if self.rules["challenge"] == "either-half" else (touching,)
        state = replace(
            self,
            ends=changed(self.ends, end.id - 1, end.covered(touching, outer)),
            tiles=added(self.tiles, self.seat, -1),
            laid=self.laid + 1,
            drew=False,
            passed=frozenset(),
            before_wild_4=replace(self, before_wild_4=None) if HALVES[WILD_4] in open_to_challenge else None,
        )
        state = state._say(
            "{who} lays {touching}, {outer} on end {end}.",
            touching=touching.label,
            outer=outer.label,
            end=end.id,
        )
        if "uno" in move.words:
            state = state._call_uno(self.seat)
        state, missing = state._act(
            [*([end.half] if end.waiting else []), *([touching] if touching.acts else [])]
        )
        if not state.tiles[self.seat]:
            return replace(state, phase="counting")._go_out(self.seat)
        others = [seat for seat in state._others_in_order() if seat not in missing]
        return state._pass_turn(others[0] if others else self.seat)

    def _others_in_order(self) -> list[int]:
        others = [self.seat_after(self.seat, self.direction)]
        while len(others) < len(self.seats) - 1:
            others.append(self.seat_after(others[-1], self.direction))
        return others

    def _act(self, words: Sequence[Half]) -> tuple[Self, set[int]]:
        """Each word hits the next player who is not already missing a turn, and never its own player."""
        state, missing = self, set[int]()
        for word in words:
            if word.face == REVERSE:
                state = replace(state, direction=-state.direction)._say("The order turns round.")
                continue
            others = state._others_in_order()
            victim = next((seat for seat in others if seat not in missing), others[0])
            if word.face in _DRAWS:
                state = state._take(victim, _DRAWS[word.face])
            if victim not in missing:
                state = state._say("{who} misses a turn.", who=Who(victim))
            missing.add(victim)
        return state, missing

    def _silent_player(self, seat: int | None) -> int:
        if seat is None and len(self.silent) > 1:
            raise IllegalMove("More than one player is on one tile. Say who.")
        if seat is None and self.silent:
            return self.silent[0]
        if seat is None:
            raise IllegalMove("Nobody is on one tile without having called UNO.")
        if seat in self.silent:
            return seat
        self._check_present(seat)
        if seat in self.called_uno:
            raise IllegalMove("That player has already called UNO.")
        raise IllegalMove(
            plural(
                "UNO is for one tile, and that player has {n} tile.",
                "UNO is for one tile, and that player has {n} tiles.",
                self.tiles[seat],
            )
        )

    def _call_uno(self, seat: int | None) -> Self:
        seat = self._silent_player(seat)
        called = replace(self, called_uno=self.called_uno | {seat})._say("{who} calls UNO!", who=Who(seat))
        return self._also_before_wild_4(called, seat)

    def _catch(self, seat: int | None) -> Self:
        seat = self._silent_player(seat)
        if not self.pile:
            raise IllegalMove("The pile is empty, so there is no penalty to draw.")
        caught = self._say("{who} did not call UNO.", who=Who(seat))._take(seat, UNO_PENALTY)
        return self._also_before_wild_4(caught, seat)

    def _also_before_wild_4(self, state: Self, seat: int) -> Self:
        """A call or a penalty made while a challenge is open still counts if the tile is taken back."""
        before = self.before_wild_4
        if before is None:
            return state
        tiles = added(before.tiles, seat, state.tiles[seat] - self.tiles[seat])
        called = frozenset(other for other in state.called_uno | before.called_uno if tiles[other] == 1)
        return replace(state, before_wild_4=replace(before, tiles=tiles, called_uno=called))

    def _challenge(self, upheld: bool) -> Self:
        before = self.before_wild_4
        if before is None:
            raise IllegalMove("A challenge comes right after a Wild Draw 4 is laid against an end.")
        if not upheld:
            return replace(self, before_wild_4=None)._say("The Wild Draw 4 stands.")
        state = replace(before, call=(), turns_played=self.turns_played, resting=self.resting)
        state = state._say("{who} takes the Wild Draw 4 back.")
        for seat in self.seats:
            if (drawn := self.tiles[seat] - before.tiles[seat]) > 0:
                state = state._say(
                    plural("{who} puts back {n} tile.", "{who} puts back {n} tiles.", drawn), who=Who(seat)
                )
        return state._take(before.seat, CHALLENGE_PENALTY)._next_player()
