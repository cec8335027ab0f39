"""One player's part of a review, as JSON."""

from dataclasses import dataclass

from pipsight.scoring.advice.adviser import Aim
from pipsight.scoring.coach import phrases
from pipsight.scoring.coach.accounts import ROUNDING, Account, Decision
from pipsight.scoring.coach.shapes import AccountRow, DecisionJson, PlayerCosts, PlayerReview, PlayerSummary
from pipsight.scoring.match.match import Match
from pipsight.scoring.phrases import Who, tr, worded

_COSTLIEST = 3


@dataclass(frozen=True)
class Report:
    match: Match
    seat: int
    account: Account
    aim: Aim

    @property
    def name(self) -> str:
        return self.match.names[self.seat]

    @property
    def _scale(self) -> phrases.Scale:
        return phrases.SCALES[self.aim]

    def summary(self) -> PlayerSummary:
        return {**self._figures(), "choices": len(self.account.judged)}

    def _figures(self) -> PlayerCosts:
        return {
            "name": self.name,
            "mistake_count": len(self.account.costly),
            "mistakes": self.account.mistakes,
            "mistakes_text": self._scale.amount(self.account.mistakes).worded(),
            "luck": self.account.luck,
            "not_recorded": self.account.not_recorded,
        }

    def in_full(self) -> PlayerReview:
        account, who, names = self.account, Who(self.seat), self.match.names
        won = len(names) > 1 and self.seat in self.match.state.winners
        return {
            **self._figures(),
            "computer": self.match.players[self.seat].computer is not None,
            "start": account.start,
            "others": account.others,
            "others_luck": account.others_luck,
            "final": account.final,
            "account": self._rows(),
            "verdict": worded(phrases.verdict(who, account, self.aim), names),
            "won": won,
            "recap": worded(phrases.recap(who, account, self.aim, won), names),
            "choices": [self._choice(decision) for decision in account.decisions],
            "costliest": [
                {
                    "move_number": d.move_number,
                    "cost": d.cost,
                    "text": phrases.mistake(d, self._scale).worded(),
                }
                for d in account.costly[:_COSTLIEST]
            ],
        }

    def _rows(self) -> list[AccountRow]:
        account, scale = self.account, self._scale

        def row(key: str, label: str, value: float) -> AccountRow:
            shown = phrases.luck_as_shown(account, self.aim) if key == "luck" else value
            text = scale.figure(shown, signed=key not in ("start", "final"))
            return {"key": key, "label": label, "value": value, "text": text}

        rows = [
            row("start", scale.start_label, account.start),
            row("luck", tr("Luck"), account.luck),
            row("mistakes", tr("Mistakes"), -self.aim.sign * account.mistakes),
        ]
        if abs(account.not_recorded) > ROUNDING or account.hides_choices:
            rows.append(row("not_recorded", tr("Not recorded"), account.not_recorded))
        if self.aim is Aim.WIN:
            rows.append(row("others_luck", tr("The others' luck"), account.others_luck))
            rows.append(row("others", tr("The others' play"), account.others - account.others_luck))
        is_over = self.match.finished and (self.aim is Aim.POINTS or not self.match.state.ended_early)
        label = tr("Result") if is_over else tr("Where it stands")
        return [
            *rows,
            row("final", tr("Before the last round") if self.match.state.owed else label, account.final),
        ]

    def _choice(self, decision: Decision) -> DecisionJson:
        made, best = decision.made, decision.best
        return {
            "move_number": decision.move_number,
            "turn": decision.turn,
            "situation": decision.position.situation().worded(),
            "dice": list(decision.position.showing),
            "recorded": made is not None,
            "mattered": decision.mattered,
            "made": made.move if made else None,
            "best": best.move if best else None,
            "made_text": phrases.done(decision.position, made.move).worded() if made else None,
            "best_text": phrases.done(decision.position, best.move).worded() if best else None,
            "cost": decision.cost if made else None,
            "cost_text": phrases.judgement(decision, self._scale).worded(),
            "why": best.reason.worded(self.match.names) if best else "",
        }
