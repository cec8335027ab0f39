"""The adviser of Big Roller and Yatzy: the tables and the turn solver, applied to a position."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from pipsight.scoring.advice.adviser import TOO_CLOSE, Advice, Adviser, Aim, Chances, RatedChoice
from pipsight.scoring.advice.boxes import reasons
from pipsight.scoring.advice.boxes.endgame import MOST_BOXES, exact_ending_chances
from pipsight.scoring.advice.boxes.endings import Model, model_of
from pipsight.scoring.advice.boxes.hands import Floats
from pipsight.scoring.advice.boxes.options import Option, best_of, must_throw, options_of
from pipsight.scoring.advice.boxes.race import Race, Runner
from pipsight.scoring.advice.boxes.tables import BoxTables
from pipsight.scoring.advice.cache import Table
from pipsight.scoring.games import GAMES
from pipsight.scoring.games.box_game import BoxGame
from pipsight.scoring.games.house_rules import OptionRule
from pipsight.scoring.phrases import phrase

_ROUNDING = 1e-9

_ESTIMATE_NOTE = phrase("An estimate, from the spread of the scores that everyone can still make.")
_SOLO_NOTE = phrase("Alone you cannot lose, so the choices are ranked by points.")


@dataclass(frozen=True)
class Contest:
    """The mover's chance to win after each ending of the turn."""

    ending_chances: Floats
    exact: bool
    race: Race | None = None


class BoxAdviser(Adviser[BoxGame]):
    def aim(self, state: BoxGame) -> Aim:
        return Aim(str(state.rules["advice"]))

    def prepare(self, state: BoxGame) -> None:
        tables, card = self.tables_for(state), _model(state).cards.new_card
        tables.expected(card)
        if len(state.seats) > 1:
            tables.spread(card, np.array([card]))

    def to_ship(self, game: str) -> Mapping[str, Table]:
        rule = next((rule for rule in GAMES[game].house_rules if rule.name == "joker"), None)
        jokers = map(str, rule.options) if isinstance(rule, OptionRule) else ["none"]
        named = GAMES[game].other_names.values()
        models = {model_of(game, joker) for joker in jokers}
        models |= {model_of(game, str(rules["joker"]), int(rules["extra"])) for rules in named}
        whole = [BoxTables(model, self.tables) for model in sorted(models, key=lambda model: model.name)]
        return {tables.name("small"): tables.small() for tables in whole}

    def tables_for(self, state: BoxGame) -> BoxTables:
        return BoxTables(_model(state), self.tables)

    def advise(self, state: BoxGame) -> Advice:
        if must_throw(state):
            return Advice()
        for_points = _ranked(self._options_for_points(state), _ROUNDING)
        if self.aim(state) is Aim.POINTS:
            return Advice(tuple(_choice(state, option) for option in for_points))
        if len(state.seats) == 1:
            certain = (replace(_choice(state, option), value=1.0) for option in for_points)
            return Advice(tuple(certain), caveat=_SOLO_NOTE)
        return self._advise_to_win(state, for_points)

    def chances(self, state: BoxGame) -> Chances:
        contest = self.contest(state)
        best = best_of(options_of(_model(state), state, contest.ending_chances))
        own = min(best.value, 1.0)
        others = np.ones(len(state.seats) - 1)
        if contest.race and len(others) > 1:
            others = contest.race.chances_of_others(best.odds) + np.finfo(float).tiny
        chances = [own, *(others / others.sum() * (1 - own))]
        return Chances.of([state.seat, *_rivals(state)], chances, len(state.present), exact=contest.exact)

    def value(self, state: BoxGame, seat: int) -> float:
        if self.aim(state) is Aim.POINTS:
            return self.expected_total(state, seat)
        return super().value(state, seat)

    def expected_total(self, state: BoxGame, seat: int) -> float:
        """The seat's grand total at the end of the series, on average, with the best play for points."""
        if state.finished or seat not in state.seats:
            return state.totals[seat]
        if seat == state.seat and state.dice:
            return best_of(self._options_for_points(state)).value
        return self._outside_this_card(state, seat) + self._to_come(state, _card(state, seat))

    def _to_come(self, state: BoxGame, card: int) -> float:
        return float(self.tables_for(state).expected(card)[card])

    def _outside_this_card(self, state: BoxGame, seat: int) -> float:
        """The points so far, and those expected from the games that have not begun."""
        later = state.games_left and state.games_left * self._to_come(state, _model(state).cards.new_card)
        return state.totals[seat] + later

    def _options_for_points(self, state: BoxGame) -> list[Option]:
        model, card = _model(state), _card(state, state.seat)
        to_come = model.endings_of(np.array([card])).worth(self.tables_for(state).expected(card))[:, 0]
        return options_of(model, state, to_come + self._outside_this_card(state, state.seat))

    def _advise_to_win(self, state: BoxGame, for_points: list[Option]) -> Advice:
        contest = self.contest(state)
        to_win = {option.move: option for option in options_of(_model(state), state, contest.ending_chances)}
        ranked = _ranked([to_win[option.move] for option in for_points], TOO_CLOSE)
        # Where the choice no longer matters to the result, the plan for points is the one to tell.
        settled = not TOO_CLOSE <= ranked[0].value <= 1 - TOO_CLOSE
        plans = {option.move: option for option in (for_points if settled else ranked)}
        choices = [replace(_choice(state, plans[o.move]), value=min(o.value, 1.0)) for o in ranked]
        points = {option.move: option.value for option in for_points}
        differs = points[ranked[0].move] < for_points[0].value
        if differs:
            expected = {seat: self.expected_total(state, seat) for seat in state.seats}
            reason = reasons.why_not_for_points(state, choices[0].reason, for_points[0].move, expected)
            choices[0] = replace(choices[0], reason=reason)
        return Advice(
            tuple(choices),
            exact=contest.exact,
            caveat=None if contest.exact else _ESTIMATE_NOTE,
            extra={"best_for_points": str(for_points[0].move)} if differs else {},
        )

    def contest(self, state: BoxGame) -> Contest:
        mover, *rivals = (_runner(state, seat) for seat in (state.seat, *_rivals(state)))
        turns = [len(state.cards[seat].open_boxes) for seat in state.seats]
        if len(rivals) == 1 and max(turns) <= MOST_BOXES and not state.games_left and not state.resting:
            lead = mover.total - rivals[0].total
            return Contest(exact_ending_chances(_model(state), mover.card, rivals[0].card, lead), True)
        race = Race(self.tables_for(state), mover, rivals)
        return Contest(race.ending_chances(), sum(turns) == 1 and not state.games_left, race)


def _model(state: BoxGame) -> Model:
    return model_of(state.name, state.joker_rule, state.extra)


def _card(state: BoxGame, seat: int) -> int:
    return _model(state).cards.number(state.cards[seat].boxes)


def _rivals(state: BoxGame) -> list[int]:
    return [seat for seat in state.seats if seat != state.seat]


def _runner(state: BoxGame, seat: int) -> Runner:
    return Runner(_card(state, seat), state.totals[seat], state.games_left)


def _ranked(options: list[Option], tie: float) -> list[Option]:
    """Best first. Those that tie with the best get its very value, and stay in the order given."""
    top = best_of(options).value
    levelled = [replace(option, value=top) if option.value > top - tie else option for option in options]
    return sorted(levelled, key=lambda option: -option.value)


def _choice(state: BoxGame, option: Option) -> RatedChoice:
    return RatedChoice(str(option.move), option.value, reasons.why(_model(state), state, option))
