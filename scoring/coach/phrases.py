"""A review in plain words."""

from dataclasses import dataclass

from pipsight.scoring.advice.adviser import Aim
from pipsight.scoring.coach.accounts import Account, Decision
from pipsight.scoring.games.box_game import BoxGame
from pipsight.scoring.games.moves import Move
from pipsight.scoring.games.state import GameState
from pipsight.scoring.phrases import Count, Listed, Phrase, Value, Who, phrase
from pipsight.scoring.wording import digits


@dataclass(frozen=True)
class Scale:
    """How the values of one aim are written."""

    unit: str
    figure_format: str
    decimals: int
    amount_of: str
    """An amount with its unit."""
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

    def amount(self, value: float) -> Phrase:
        figure: Value = self.figure(abs(value))
        if value and figure == self.figure(0):
            figure = phrase("under {least}", least=self.figure(10**-self.decimals))
        return phrase(self.amount_of, figure=figure)


_OPEN_GAME = 0.05
_AT_START = "Expected at the start"
_ON_AVERAGE = "would have scored {amount} more on average"
SCALES = {
    Aim.POINTS: Scale(
        "points", ".1f", 1, "{figure} points", "the expected final total", _AT_START, _ON_AVERAGE
    ),
    Aim.TURN_POINTS: Scale(
        "points",
        ".0f",
        0,
        "{figure} points",
        "the expected points of each turn",
        "Expected from the turns",
        _ON_AVERAGE,
    ),
    Aim.TURNS: Scale(
        "turns",
        ".2f",
        2,
        "{figure} turns",
        "the expected number of turns",
        _AT_START,
        "would have saved {amount}",
    ),
    Aim.WIN: Scale(
        "chance",
        ".1%",
        3,
        "{figure}",
        "the chance to win",
        "Chance at the start",
        "would have added {amount} to the chance to win",
    ),
}

_VERBS = {
    "keep": ("kept {what}", "keeping {what}"),
    "score": ("filled {what}", "filling {what}"),
    "roll": ("threw again", "throwing again"),
    "hold": ("held", "holding"),
    "stand": ("stood", "standing"),
    "place": ("placed {what}", "placing {what}"),
}


def mistake(decision: Decision, scale: Scale) -> Phrase:
    assert decision.made and decision.best
    return phrase(
        "Turn {turn} ({situation}): {made}, but {best} {gain}.",
        turn=decision.turn,
        situation=decision.position.situation(),
        made=done(decision.position, decision.made.move),
        best=_doing(decision.position, decision.best.move)[1],
        gain=phrase(scale.gain, amount=scale.amount(decision.cost)),
    )


def done(position: GameState, move: str) -> Phrase:
    return _doing(position, move)[0]


def _doing(position: GameState, text: str) -> tuple[Phrase, Phrase]:
    """A move as 'kept 33' and as 'keeping 33'."""
    move = Move("roll") if text == "roll" else position.read(text)
    what: Value = Listed(move.dice, "then")
    if move.verb == "keep":
        what = digits(move.dice) or phrase("nothing")
    elif isinstance(position, BoxGame) and move.verb == "score":
        what = position.label(move.words[0])
    past, present = _VERBS.get(move.verb, (text, text))
    return phrase(past, what=what), phrase(present, what=what)


def verdict(who: Who, account: Account, aim: Aim) -> list[Phrase]:
    scale, choices, mistakes = (
        SCALES[aim],
        Count(len(account.judged), "choice"),
        Count(len(account.costly), "mistake"),
    )
    if not account.judged and any(decision.made for decision in account.decisions):
        skill = "{who} had no choice that mattered."
    elif not account.judged:
        skill = "{who} has no recorded choice to judge."
    elif not account.costly:
        skill = "{who} made no mistake in {choices}."
    else:
        skill = "{who} made {mistakes} in {choices}, costing {cost}."
    sentences = [
        phrase(skill, who=who, choices=choices, mistakes=mistakes, cost=scale.amount(account.mistakes))
    ]
    if luck := luck_as_shown(account, aim):
        template = "Good luck was worth {luck}." if aim.sign * luck > 0 else "Bad luck cost {luck}."
        sentences.append(phrase(template, luck=scale.amount(luck)))
    return sentences


def recap(who: Who, account: Account, aim: Aim, won: bool) -> list[Phrase]:
    """A kinder verdict, which counts what went right."""
    sentences = [phrase("{who} won!" if won else "Well played, {who}.", who=who)]
    choices = len(account.judged)
    if right := choices - len(account.costly):
        sentences.append(phrase(_praise(account, right), right=right, choices=choices))
    if _had_bad_dice(account, aim):
        sentences.append(
            phrase("And that was with bad luck." if won else "The dice were not kind this time.")
        )
    return sentences


def _praise(account: Account, right: int) -> str:
    if right == 1:
        return "One choice was the best there was."
    if account.hides_choices:
        return "{right} of the {choices} choices that were recorded were the best there was."
    if account.costly:
        return "{right} of {choices} choices were the best there was."
    if right < len(account.decisions):
        return "Every choice that mattered was the best there was."
    return "Every choice was the best there was."


def _had_bad_dice(account: Account, aim: Aim) -> bool:
    """Throws that were not entered may have made up for those that were."""
    if account.luck_in_points is not None and account.luck_in_points >= 0:
        return False
    luck = aim.sign * luck_as_shown(account, aim)
    return luck < 0 and luck + aim.sign * account.not_recorded < 0


def judgement(decision: Decision, scale: Scale) -> Phrase:
    if decision.best is None:
        return phrase("not recorded")
    if decision.mattered:
        return scale.amount(decision.cost) if decision.cost else phrase("best")
    is_open = _OPEN_GAME < decision.best.value < 1 - _OPEN_GAME
    return phrase("made no difference" if is_open else "no longer mattered")


def luck_as_shown(account: Account, aim: Aim) -> float:
    """Luck takes up the rounding of the other figures, so that the account adds up as it is written."""
    rounded = SCALES[aim].rounded
    others = account.others_luck, account.others - account.others_luck
    rest = (account.start, -aim.sign * account.mistakes, account.not_recorded, *others)
    return rounded(rounded(account.final) - sum(map(rounded, rest)))
