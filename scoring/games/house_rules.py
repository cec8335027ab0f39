"""House rules as data, from which set-up forms and error messages are built."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypedDict

from pipsight.scoring.errors import BadSetup, UnreadableMove
from pipsight.scoring.phrases import Listed, Quoted, tr

from .moves import plain, read_number

RuleValue = int | str

_YES_OR_NO = {"true": "yes", "on": "yes", "false": "no", "off": "no"}


def slug(text: str) -> str:
    return plain(text).replace("_", "-").replace(" ", "-")


class RuleOption(TypedDict):
    value: RuleValue
    label: str


class OptionRuleJson(TypedDict):
    name: str
    label: str
    default: RuleValue
    options: list[RuleOption]
    prominent: bool


class NumberRuleJson(TypedDict):
    name: str
    label: str
    default: int
    min: int
    max: int
    step: int


@dataclass(frozen=True)
class OptionRule:
    name: str
    label: str
    options: Mapping[RuleValue, str]
    """Each value with its label. The first is the default."""
    prominent: bool = False
    """Tables differ on it so often that set-up does not fold it away."""

    @property
    def default(self) -> RuleValue:
        return next(iter(self.options))

    def read(self, given: object) -> RuleValue:
        text = slug(str(given))
        for value in self.options:
            if str(value) in (text, _YES_OR_NO.get(text)):
                return value
        raise BadSetup(
            "The rule {name} is {options}, not {given}.",
            name=self.name,
            options=Listed([*self.options], "or"),
            given=Quoted(given),
        )

    def to_json(self) -> OptionRuleJson:
        return {
            "name": self.name,
            "label": self.label,
            "default": self.default,
            "options": [{"value": value, "label": label} for value, label in self.options.items()],
            "prominent": self.prominent,
        }


@dataclass(frozen=True)
class NumberRule:
    name: str
    label: str
    default: int
    least: int
    most: int
    odd: bool = False

    def read(self, given: object) -> RuleValue:
        if isinstance(given, float) and given.is_integer():
            given = int(given)
        try:
            number = None if isinstance(given, float) else read_number(str(given), "")
        except UnreadableMove:
            number = None
        if number is None or not self.least <= number <= self.most or (self.odd and number % 2 == 0):
            template = (
                "The rule {name} is an odd number from {least} to {most}, not {given}."
                if self.odd
                else "The rule {name} is a whole number from {least} to {most}, not {given}."
            )
            raise BadSetup(template, name=self.name, least=self.least, most=self.most, given=Quoted(given))
        return number

    def to_json(self) -> NumberRuleJson:
        return {
            "name": self.name,
            "label": self.label,
            "default": self.default,
            "min": self.least,
            "max": self.most,
            "step": 2 if self.odd else 1,
        }


HouseRule = OptionRule | NumberRule

ADVICE_RULE = OptionRule(
    "advice", tr("Advice aims at"), {"points": tr("The most points"), "win": tr("The best chance to win")}
)


def yes_or_no(name: str, label: str) -> OptionRule:
    return OptionRule(name, label, {"no": tr("No"), "yes": tr("Yes")})


def no_touch_rule(label: str) -> OptionRule:
    """With it, a camera ends a turn when the next one begins. The moves are logged, so no replay needs it."""
    return replace(yes_or_no("no-touch", label), prominent=True)


class Rules(Mapping[str, RuleValue]):
    """The value of every house rule of one match. Immutable and hashable."""

    def __init__(self, values: Mapping[str, RuleValue]) -> None:
        self._values = dict(values)

    def __getitem__(self, name: str) -> RuleValue:
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __hash__(self) -> int:
        return hash(frozenset(self._values.items()))

    def __repr__(self) -> str:
        return f"Rules({self._values})"

    def number(self, name: str) -> int:
        return int(self._values[name])

    @property
    def no_touch(self) -> bool:
        return self.get("no-touch") == "yes"


def read_rules(title: str, known: Sequence[HouseRule], given: Mapping[str, object]) -> Rules:
    by_name = {rule.name: rule for rule in known}
    values = {rule.name: rule.default for rule in known}
    for name, value in given.items():
        rule = by_name.get(slug(str(name)))
        if rule is None:
            raise BadSetup(
                "{game} has no rule {name}. Its rules: {rules}.",
                game=title,
                name=Quoted(name),
                rules=Listed([*by_name]),
            )
        values[rule.name] = rule.read(value)
    return Rules(values)


def changed_rules(known: Sequence[HouseRule], values: Mapping[str, RuleValue]) -> list[tuple[str, RuleValue]]:
    """The labels and values of the rules that are not the usual ones."""
    changed = []
    for rule in known:
        options = rule.options if isinstance(rule, OptionRule) else {}
        if (value := values.get(rule.name, rule.default)) != rule.default:
            changed.append((rule.label, options.get(value, value)))
    return changed


def read_assignments(assignments: Sequence[str]) -> dict[str, str]:
    """House rules typed as NAME=VALUE."""
    rules = {}
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not equals:
            raise BadSetup(
                "A house rule is written NAME=VALUE, as in goal=50, not {given}.", given=Quoted(assignment)
            )
        rules[name.strip()] = value.strip()
    return rules
