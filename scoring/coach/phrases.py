"""A review in plain words."""

from dataclasses import dataclass

from pipsight.scoring.advice.adviser import Aim
from pipsight.scoring.coach.accounts import Account, Decision
from pipsight.scoring.games.blackjack import Blackjack
from pipsight.scoring.games.box_game import THROWS_A_TURN, BoxGame
from pipsight.scoring.games.farkle import Farkle
from pipsight.scoring.games.moves import Move
from pipsight.scoring.games.pig import Pig
from pipsight.scoring.games.state import GameState
from pipsight.scoring.games.super_six import SuperSix
from pipsight.scoring.wording import counted, digits, listed


@dataclass(frozen=True)
class Scale:
    """How the values of one aim are written."""

    unit: str
    figure_format: str
    decimals: int
    suffix: str
    judged_by: str
    start_label: str
    gain: str
    """What the best move would have done, around its amount."""

    def figure(self, value: float, *, signed: bool = False) -> str:
        text = format(abs(self.rounded(value)), self.figure_format)
        if text == format(0, self.figure_format):
            return text
        return ("−" if value < 0 else "+" if signed else "") + text

    def rounded(self, value: float) -> float:
        """The value as `figure` shows it."""
        return round(value, self.decimals)

    def amount(self, value: float) -> str:
        text, zero = self.figure(abs(value)), self.figure(0)
        if value and text == zero:
            text = "under " + "1".join(zero.rsplit("0", 1))
        return text + self.suffix


_AT_START = "Expected at the start"
_ON_AVERAGE = "would have scored {} more on average"
SCALES = {
    Aim.POINTS: Scale("points", ".1f", 1, " points", "the expected final total", _AT_START, _ON_AVERAGE),
    Aim.TURN_POINTS: Scale(
        "points",
        ".0f",
        0,
        " points",
        "the expected points of each turn",
        "Expected from the turns",
        _ON_AVERAGE,
    ),
    Aim.TURNS: Scale(
        "turns", ".2f", 2, " turns", "the expected number of turns", _AT_START, "would have saved {}"
    ),
    Aim.WIN: Scale(
        "chance",
        ".1%",
        3,
        "",
        "the chance to win",
        "Chance at the start",
        "would have added {} to the chance to win",
    ),
}

_VERBS = {
    "keep": ("kept", "keeping"),
    "score": ("filled", "filling"),
    "roll": ("threw again", "throwing again"),
    "hold": ("held", "holding"),
    "stand": ("stood", "standing"),
    "place": ("placed", "placing"),
}


def situation(state: GameState) -> str:
    """What the mover was looking at."""
    match state:
        case BoxGame(dice=()):
            return "no dice entered"
        case BoxGame():
            return f"{digits(state.dice)}, throw {state.throws} of {THROWS_A_TURN}"
        case Pig():
            return f"{state.turn_total} at risk, {state.banked[state.seat]} banked"
        case Farkle(dice=()):
            return f"{state.turn_total} at risk, {counted(state.live, 'die', 'dice')} to throw"
        case Farkle():
            return f"{digits(state.dice)}, {state.turn_total} at risk"
        case Blackjack():
            return f"a total of {sum(state.dice)}" + (f" against {state.best}" if state.best else "")
        case SuperSix():
            lid = f"{counted(state.sticks[state.seat], 'stick')}, {len(state.lid)} on the lid"
            return f"{digits(state.dice)}, {lid}" if state.dice else lid
    return digits(state.showing)


def mistake(decision: Decision, scale: Scale) -> str:
    assert decision.made and decision.best
    made, best = done(decision.position, decision.made.move), _doing(decision.position, decision.best.move)[1]
    gain = scale.gain.format(scale.amount(decision.cost))
    return f"Turn {decision.turn} ({situation(decision.position)}): {made}, but {best} {gain}."


def done(position: GameState, move: str) -> str:
    return _doing(position, move)[0]


def _doing(position: GameState, text: str) -> tuple[str, str]:
    """A move as 'kept 33' and as 'keeping 33'."""
    move = Move("roll") if text == "roll" else position.read(text)
    if move.verb == "keep":
        what = digits(move.dice) or "nothing"
    elif isinstance(position, BoxGame) and move.verb == "score":
        what = str(position.label(move.words[0]))
    else:
        what = listed(move.dice, "then")
    past, present = _VERBS.get(move.verb, (move.verb, move.verb))
    return f"{past} {what}".strip(), f"{present} {what}".strip()


def verdict(name: str, account: Account, aim: Aim) -> str:
    scale, choices, mistakes = SCALES[aim], len(account.judged), len(account.costly)
    if not choices:
        skill = f"{name} has no recorded choice to judge."
    elif not mistakes:
        skill = f"{name} made no mistake in {counted(choices, 'choice')}."
    else:
        cost = scale.amount(account.mistakes)
        skill = f"{name} made {counted(mistakes, 'mistake')} in {counted(choices, 'choice')}, costing {cost}."
    if not (luck := luck_as_shown(account, aim)):
        return skill
    kind = "Good luck was worth" if aim.sign * luck > 0 else "Bad luck cost"
    return f"{skill} {kind} {scale.amount(luck)}."


def recap(name: str, account: Account, aim: Aim, won: bool) -> str:
    """A kinder verdict, which counts what went right."""
    choices = len(account.judged)
    right, luck = choices - len(account.costly), aim.sign * luck_as_shown(account, aim)
    sentences = [f"{name} won!" if won else f"Well played, {name}."]
    if right:
        share = "Every choice was" if right == choices else f"{right} of {choices} choices were"
        sentences.append(
            f"{share} the best there was." if right > 1 else "One choice was the best there was."
        )
    if luck < 0:
        sentences.append("And that was with bad luck." if won else "The dice were not kind this time.")
    return " ".join(sentences)


def luck_as_shown(account: Account, aim: Aim) -> float:
    """Luck takes up the rounding of the other figures, so that the account adds up as it is written."""
    rounded = SCALES[aim].rounded
    rest = (account.start, -aim.sign * account.mistakes, account.not_recorded, account.others)
    return rounded(rounded(account.final) - sum(map(rounded, rest)))
