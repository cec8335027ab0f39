"""A review in plain words."""

from dataclasses import dataclass

from pipsight.scoring.advice.adviser import Aim
from pipsight.scoring.coach.accounts import Account, Decision
from pipsight.scoring.games.box_game import BoxGame
from pipsight.scoring.games.moves import Move
from pipsight.scoring.games.state import GameState
from pipsight.scoring.language import meaning, plural
from pipsight.scoring.phrases import Listed, Phrase, Value, Who, phrase, tr
from pipsight.scoring.wording import digits


@dataclass(frozen=True)
class Scale:
    """How the values of one aim are written."""

    unit: str
    figure_template: str
    decimals: int
    basis: str
    start_label: str
    mistake: str
    """The template that sets a move against the best one."""

    def figure(self, value: float, *, signed: bool = False) -> str:
        shown = abs(self.rounded(value))
        sign = "" if not shown else "−" if value < 0 else "+" if signed else ""
        return tr("{sign}{figure}", sign=sign, figure=phrase(self.figure_template, figure=shown))

    def rounded(self, value: float) -> float:
        """The value as `figure` shows it."""
        return round(value, self.decimals)

    def amount(self, value: float) -> Phrase:
        shown = abs(self.rounded(value)) or (10**-self.decimals if value else 0)
        amount = phrase("{figure}", figure=self.figure(shown))
        count = _FRACTION if self.decimals else shown
        if self.unit == "points":
            amount = phrase(plural("{figure} point", "{figure} points", count), figure=amount)
        elif self.unit == "turns":
            amount = phrase(plural("{figure} turn", "{figure} turns", count), figure=amount)
        return phrase("under {amount}", amount=amount) if value and not self.rounded(value) else amount


_OPEN_GAME = 0.05
_FRACTION = 0.5
"""A figure with decimals takes the plural form of a fraction, even if it is 1.0."""
_AT_START = tr("Expected at the start")
_ON_AVERAGE = tr("Turn {turn} ({situation}): {made}, but {best} would have scored {amount} more on average.")
SCALES = {
    Aim.POINTS: Scale(
        "points", "{figure:.1f}", 1, tr("Judged by the expected final total."), _AT_START, _ON_AVERAGE
    ),
    Aim.TURN_POINTS: Scale(
        "points",
        "{figure:.0f}",
        0,
        tr("Judged by the expected points of each turn."),
        tr("Expected from the turns"),
        _ON_AVERAGE,
    ),
    Aim.TURNS: Scale(
        "turns",
        "{figure:.2f}",
        2,
        tr("Judged by the expected number of turns."),
        _AT_START,
        tr("Turn {turn} ({situation}): {made}, but {best} would have saved {amount}."),
    ),
    Aim.WIN: Scale(
        "chance",
        "{figure:.1%}",
        3,
        tr("Judged by the chance to win."),
        tr("Chance at the start"),
        tr("Turn {turn} ({situation}): {made}, but {best} would have added {amount} to the chance to win."),
    ),
}

_VERBS = {
    "keep": (meaning("a move made", "kept {what}"), meaning("a better move", "keeping {what}")),
    "keep none": (meaning("a move made", "kept nothing"), meaning("a better move", "keeping nothing")),
    "score": (meaning("a move made", "filled {what}"), meaning("a better move", "filling {what}")),
    "roll": (meaning("a move made", "threw again"), meaning("a better move", "throwing again")),
    "hold": (meaning("a move made", "held"), meaning("a better move", "holding")),
    "stand": (meaning("a move made", "stood"), meaning("a better move", "standing")),
    "place": (meaning("a move made", "placed {what}"), meaning("a better move", "placing {what}")),
}


def mistake(decision: Decision, scale: Scale) -> Phrase:
    assert decision.made and decision.best
    return phrase(
        scale.mistake,
        turn=decision.turn,
        situation=decision.position.situation(),
        made=done(decision.position, decision.made.move),
        best=_doing(decision.position, decision.best.move)[1],
        amount=scale.amount(decision.cost),
    )


def done(position: GameState, move: str) -> Phrase:
    return _doing(position, move)[0]


def _doing(position: GameState, text: str) -> tuple[Phrase, Phrase]:
    """A move as 'kept 33' and as 'keeping 33'."""
    move = Move("roll") if text == "roll" else position.read(text)
    what: Value = Listed(move.dice, "then")
    if move.verb == "keep":
        what = digits(move.dice)
    elif isinstance(position, BoxGame) and move.verb == "score":
        what = position.label(move.words[0])
    past, present = _VERBS.get("keep none" if what == "" else move.verb, (text, text))
    return phrase(past, what=what), phrase(present, what=what)


def verdict(who: Who, account: Account, aim: Aim) -> list[Phrase]:
    scale, choices = SCALES[aim], len(account.judged)
    mistakes = phrase(plural("{n} mistake", "{n} mistakes", len(account.costly)))
    if not account.judged and any(decision.made for decision in account.decisions):
        skill = "{who} had no choice that mattered."
    elif not account.judged:
        skill = "{who} has no recorded choice to judge."
    elif not account.costly:
        skill = plural(
            "{who} made no mistake in {n} choice.", "{who} made no mistake in {n} choices.", choices
        )
    else:
        skill = plural(
            "{who} made {mistakes} in {n} choice, costing {cost}.",
            "{who} made {mistakes} in {n} choices, costing {cost}.",
            choices,
        )
    sentences = [phrase(skill, who=who, mistakes=mistakes, cost=scale.amount(account.mistakes))]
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
        return tr("One choice was the best there was.")
    if account.hides_choices:
        return tr("{right} of the {choices} choices that were recorded were the best there was.")
    if account.costly:
        return tr("{right} of {choices} choices were the best there was.")
    if right < len(account.decisions):
        return tr("Every choice that mattered was the best there was.")
    return tr("Every choice was the best there was.")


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
        return (
            scale.amount(decision.cost)
            if decision.cost
            else phrase(meaning("the best move was made", "best"))
        )
    is_open = _OPEN_GAME < decision.best.value < 1 - _OPEN_GAME
    return phrase("made no difference" if is_open else "no longer mattered")


def luck_as_shown(account: Account, aim: Aim) -> float:
    """Luck takes up the rounding of the other figures, so that the account adds up as it is written."""
    rounded = SCALES[aim].rounded
    others = account.others_luck, account.others - account.others_luck
    rest = (account.start, -aim.sign * account.mistakes, account.not_recorded, *others)
    return rounded(rounded(account.final) - sum(map(rounded, rest)))
