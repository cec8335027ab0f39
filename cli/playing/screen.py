"""Showing a match: as JSON for a script, or as a scorecard for a person."""

import sys
import time
from collections.abc import Sequence
from typing import Protocol

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from pipsight.cli.output import print_json
from pipsight.scoring import Match
from pipsight.scoring.advice.adviser import Aim
from pipsight.scoring.advice.analysis import Analysis
from pipsight.scoring.games.uno_dominos.referee import EndAnswer
from pipsight.scoring.match.views import outcome

CHOICES_SHOWN = 4
MOST_ROWS_TURNED = 7
"""A sheet with no more rows than this is turned, to give each player a line: long names fit better."""
BOX_LABEL_WIDTH = 18
LONGEST_LABEL = 30
PLAYER_WIDTH = 15
COMPUTER_PAUSE_SECONDS = 0.9

Ends = Sequence[EndAnswer]


def tell(text: str) -> None:
    """Talk goes to standard error, so that standard output holds only states."""
    print(text, file=sys.stderr, flush=True)


class Screen(Protocol):
    def show(self, match: Match, analysis: Analysis) -> None: ...

    def show_where(self, match: Match, analysis: Analysis, ends: Ends) -> None:
        """The open ends that a tile may go on."""

    def pause(self) -> None:
        """Leave time to read before the computer moves."""


class JsonScreen:
    def show(self, match: Match, analysis: Analysis) -> None:
        print_json({**match.to_json(), **analysis.to_json()})

    def show_where(self, match: Match, analysis: Analysis, ends: Ends) -> None:
        print_json({**match.to_json(), **analysis.to_json(), "where": ends})

    def pause(self) -> None:
        """A script needs none."""


class TextScreen:
    def __init__(self, paced: bool) -> None:
        self._console = Console(markup=False, highlight=False, emoji=False)
        self._paced = paced

    def pause(self) -> None:
        if self._paced:
            time.sleep(COMPUTER_PAUSE_SECONDS)

    def show_where(self, match: Match, analysis: Analysis, ends: Ends) -> None:
        for end in ends:
            answer = end["why_not"] or ", or ".join(end["moves"])
            self._console.print(f"End {end['end']}: {answer}", soft_wrap=True)

    def show(self, match: Match, analysis: Analysis) -> None:
        state, mover, say = match.state, match.mover, self._console.print
        say()
        say(match.call or state.title, style="bold", soft_wrap=True)
        mid_turn = match.last_step is not None and match.last_step.before.turns_played == state.turns_played
        if mover and mover.computer and mid_turn:
            return
        say(*_scorecard(match, analysis, self._console.width))
        if mover is None:
            if outcome(state) not in match.said:
                say(outcome(state).worded(match.names), style="bold")
            return
        if note := state.sheet().note:
            say(note.worded())
        if state.showing:
            say(Text.assemble("Dice: ", (" ".join(f"[{face}]" for face in state.showing), "bold")))
        if mover.advice in ("shown", "always") and not mover.computer:
            for at, line in enumerate(advice_lines(analysis, CHOICES_SHOWN)):
                say(line, style="green" if at == 0 and analysis.advice.choices else "dim", soft_wrap=True)
        who = f"{match.thrower} ({mover.name})" if mover.members else mover.name
        say(
            Text.assemble((f"{who}: ", "bold cyan"), state.prompt().worded(match.names)),
            soft_wrap=True,
        )


def advice_lines(analysis: Analysis, most: int | None = None) -> list[str]:
    advice = analysis.advice
    choices = advice.choices[:most]
    width = max((len(choice.move) for choice in choices), default=0)
    lines = []
    for rank, choice in enumerate(choices):
        value = f"{choice.value:6.1%}" if analysis.aim is Aim.WIN else f"{choice.value:6.1f}"
        lines.append(f"{' ' if rank else '>'} {choice.move:<{width}}  {value}  {choice.why}")
    notes = (advice.note if choices else "", advice.outlook)
    return lines + [f"  {note}" for note in notes if note]


def _scorecard(match: Match, analysis: Analysis, width: int) -> list[Table]:
    """One table, or as many as it takes for all the players to fit the width."""
    state = match.state
    rows = [[Text(label.worded()), *map(_cell, cells)] for label, cells in state.sheet().rows]
    first_total = len(rows)
    rows.append([Text(state.totals_unit.capitalize()), *(Text(str(total), "bold") for total in state.totals)])
    chances = analysis.chances
    if chances and not chances.stand_in and len(state.seats) > 1 and not state.finished:
        label = "To win" if chances.exact else "To win, about"
        rows.append([Text(label), *(Text(f"{chance:.0%}") for chance in chances.by_seat)])
    grid = [[Text(), *(_name(match, seat) for seat in range(len(match.names)))], *rows]
    if len(rows) <= MOST_ROWS_TURNED:
        return [_table(list(zip(*grid, strict=True)))]
    fit = max(1, (width - BOX_LABEL_WIDTH) // PLAYER_WIDTH)
    starts = range(1, len(match.names) + 1, fit)
    return [_table([[row[0], *row[start : start + fit]] for row in grid], first_total) for start in starts]


def _table(grid: Sequence[Sequence[Text]], gap_before: int = 0) -> Table:
    header, *body = grid
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for index, heading in enumerate(header):
        if index:
            table.add_column(heading, justify="right", overflow="fold")
        else:
            table.add_column(heading, no_wrap=True, max_width=LONGEST_LABEL)
    for index, line in enumerate(body, 1):
        table.add_row(*line, end_section=index == gap_before)
    return table


def _name(match: Match, seat: int) -> Text:
    name, state = match.names[seat], match.state
    if not state.present[seat]:
        return Text(f"{name} (away)", style="dim")
    to_move = seat == state.seat and not state.finished
    return Text(f"* {name}", style="bold cyan") if to_move else Text(name)


def _cell(value: object) -> Text:
    return Text("-", style="dim") if value is None else Text(str(value))
