"""States, moves and corrections as JSON, with all that a page needs to hold no rule of its own."""

from collections.abc import Sequence

from pipsight.scoring.games.offers import Wanted
from pipsight.scoring.games.state import GameState
from pipsight.scoring.games.turn_order import TABLE_VERBS
from pipsight.scoring.language import plural
from pipsight.scoring.phrases import Listed, Moment, Phrase, Who, phrase, worded

from .corrections import Correction, Gap
from .players import Player
from .shapes import (
    CorrectionJson,
    GapJson,
    HandoverJson,
    PositionJson,
    SeatJson,
    StateJson,
    StepJson,
    TurnJson,
)
from .steps import Source, Step

_FEW_DICE = 3
"""So few score nothing so often that people do not bother to show it."""
_MOST_WRITTEN = 12


def outcome(state: GameState) -> Phrase:
    if state.ended_early and len(state.leaders) == len(state.seats):
        return phrase("There is no winner.")
    who, count = Listed([*map(Who, state.leaders)]), len(state.leaders)
    if state.ended_early:
        return phrase(plural("{who} was ahead.", "{who} were ahead.", count), who=who)
    return phrase(plural("{who} wins!", "{who} share the win!", count), Moment.WIN, who=who)


def thrower_of(state: GameState, players: Sequence[Player]) -> str | None:
    return None if state.finished else players[state.seat].thrower(state.turns_had.get(state.seat, 0))


def early_throw(state: GameState, players: Sequence[Player]) -> Wanted | None:
    """The next person's, who may throw while only a box is still to be filled."""
    if state.finished or state.wanted or players[state.seat].computer:
        return None
    after = next((state.play(each.move) for each in state.choices() if each.kind == "score"), state)
    return None if after.finished or players[after.seat].computer else after.wanted


def step_call(step: Step) -> tuple[Phrase, ...]:
    return (*step.after.call, outcome(step.after)) if step.after.finished else step.after.call


def turn_scores(steps: Sequence[Step]) -> list[TurnJson]:
    """What each turn that was played to its end added, and the total after it."""
    return [
        {
            "seat": step.seat,
            "turn": step.before.turns_had.get(step.seat, 0) + 1,
            "points": step.after.totals[step.seat] - step.before.totals[step.seat],
            "total": step.after.totals[step.seat],
        }
        for step in steps
        if step.after.turns_played != step.before.turns_played and step.move.verb not in TABLE_VERBS
    ]


def step_json(step: Step, names: Sequence[str]) -> StepJson:
    call = step_call(step)
    return {
        "number": step.number,
        "seat": step.seat,
        "player": names[step.seat],
        "move": str(step.move),
        "dice": list(step.move.dice),
        "entry": step.entry,
        "source": step.source.value,
        "corrected": step.corrected,
        "automatic": step.automatic,
        "assumed": step.assumed,
        "turn_number": step.before.turns_played + 1,
        "kind": step.move.verb,
        "words": list(step.move.words),
        "call": worded(call, names),
        "moments": list(dict.fromkeys(each.moment for each in call if each.moment)),
    }


def position_json(state: GameState, names: Sequence[str]) -> PositionJson:
    over = state.finished
    wanted = None if over else state.wanted
    return {
        "turn": None if over else names[state.seat],
        "seat": None if over else state.seat,
        "prompt": (outcome(state) if over else state.prompt()).worded(names),
        "dice": list(state.showing),
        "waits_for": wanted.to_json() if wanted else None,
        "choices": [] if over else [choice.to_json(names) for choice in state.choices()],
        "short_moves": [] if over else [choice.to_json(names) for choice in state.short_moves()],
        "card": state.card(),
    }


def state_json(state: GameState, players: Sequence[Player], steps: Sequence[Step]) -> StateJson:
    names = [player.name for player in players]
    position = position_json(state, names)
    moves = [step_json(step, names) for step in steps]
    return {
        "game": state.name,
        "turn": position["turn"],
        "thrower": thrower_of(state, players),
        "finished": state.finished,
        "winners": [names[seat] for seat in state.winners],
        "totals": _totals(state, names),
        "advice": [],
        "title": state.title,
        "unit": state.totals_unit,
        "party": state.is_party,
        "rules": dict(state.rules),
        "ended_early": state.ended_early,
        "in_last_round": state.in_last_round,
        "cut_short": state.cut_short,
        "players": [
            _seat_json(state, seat, player, total)
            for seat, (player, total) in enumerate(zip(players, state.totals, strict=True))
        ],
        "order": list(state.seating),
        **position,
        "last": moves[-1] if moves else None,
        "moves": moves,
        "may_go_to": _handover_json(steps[-1], players) if steps else None,
        "may_throw_early": bool(early_throw(state, players)),
    }


def _seat_json(state: GameState, seat: int, player: Player, total: int) -> SeatJson:
    left, sits_out = not state.present[seat], seat in state.resting
    away = list(player.away)
    return {**player.to_json(), "total": total, "left": left, "sits_out": sits_out, "away": away}


def _handover_json(step: Step, players: Sequence[Player]) -> HandoverJson | None:
    """A camera cannot tell whose throw it sees, after a hold or a miss that it was not shown."""
    before, previous, names = step.before, step.previous, [player.name for player in players]
    # With no touch, nobody ends a turn before tapping in a throw that the camera could not read.
    may_be_anyones = step.source in (Source.PHOTO, Source.CAMERA) or before.rules.no_touch
    if step.move.verb != "roll" or step.source is Source.COMPUTER or not may_be_anyones:
        return None
    if previous and previous.automatic:
        if previous.before.wanted is None:  # That player had no throw left.
            return None
        move = f"give {step.number} back"
        return {"player": names[previous.seat], "move": move, "with_kept": False, "question": None}
    goes_on = previous is not None and previous.before.turns_played == before.turns_played
    choices = [each.move for each in before.choices() if each.kind != "keep"] if goes_on else []
    misses = [each.move for each in before.misses()] if goes_on or len(step.move.dice) <= _FEW_DICE else []
    after = before.play([*choices, *misses][0]) if choices or misses else before
    if after.finished or after.seat == before.seat or players[after.seat].computer:
        return None
    more = after.wanted.count - len(step.move.dice) if after.wanted else None
    if more not in (0, len(before.wanted.aside) if before.wanted else 0):
        return None
    # A player who could have stopped may instead have thrown on and lost, so the correction asks which.
    move = " ".join(["give", str(step.number), *([] if choices else misses[:1])])
    question = _gap_json(Gap(before, must_end=True), names) if choices else None
    return {"player": names[after.seat], "move": move, "with_kept": bool(more), "question": question}


def correction_json(plan: Correction, before: GameState, names: Sequence[str]) -> CorrectionJson:
    settled = plan.question is None
    return {
        "move": plan.text,
        "dropped": [step_json(step, names) for step in plan.dropped],
        "written": [step_json(step, names) for step in plan.written[:_MOST_WRITTEN]],
        "totals_before": _totals(before, names),
        "totals_after": _totals(plan.state, names) if settled else None,
        "finished_after": plan.state.finished,
        "question": _gap_json(plan.question, names) if plan.question else None,
    }


def _gap_json(question: Gap, names: Sequence[str]) -> GapJson:
    return {
        "text": question.text(names),
        **position_json(question.state, names),
        "other_answers": [choice.to_json() for choice in question.other_answers()],
    }


def _totals(state: GameState, names: Sequence[str]) -> dict[str, int]:
    return dict(zip(names, state.totals, strict=False))
