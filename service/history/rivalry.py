"""Who has beaten whom, the records of the house, and which names are one person."""

from collections.abc import Sequence

from pipsight.scoring.match.players import name_key
from pipsight.scoring.phrases import Phrase, worded
from pipsight.service.errors import NotFound
from pipsight.service.history import pairs
from pipsight.service.history.records import BookJson, Records
from pipsight.service.store.players import PlayerStore
from pipsight.service.store.results import FinishedGame


class Rivalry:
    def __init__(self, players: PlayerStore) -> None:
        self._players = players

    def rivals(self, name: str) -> list[pairs.Rival]:
        """Over every kind of game. The luck is that of the games that the coach has reviewed so far."""
        self._spelling(name)
        return pairs.rivals(self._players.results(name))

    def records(self) -> list[BookJson]:
        return Records(self._players.finished()).to_json()

    def news(self, game_id: str, kind: str) -> list[str]:
        """What a game changed: the score between its first two in games of its kind, and a record."""
        games = self._players.finished(kind)
        place = next((place for place, game in enumerate(games) if game.id == game_id), None)
        if place is None:
            return []
        said = _between_the_first_two(games[: place + 1]), Records(games[:place]).enter(games[place])[:1]
        return [worded(sentences) for sentences in said if sentences]

    def merge(self, name: str, into: str) -> str:
        """Returns the name that both now go by."""
        self._players.merges.add(self._spelling(name), self._spelling(into))
        return self._spelling(into)

    def separate(self, name: str) -> None:
        self._players.merges.remove(name)

    def spellings(self, name: str) -> list[str]:
        """The other names that count as this person."""
        people = self._players.merges.people()
        merged = (merge["name"] for merge in people.merges)
        return [each for each in merged if name_key(people.person(each)) == name_key(name)]

    def _spelling(self, name: str) -> str:
        if spelling := self._players.spelling(name):
            return spelling
        raise NotFound("Nobody of that name has played a game.")


def _between_the_first_two(games: Sequence[FinishedGame]) -> list[Phrase]:
    """Those of the last game."""
    places = [(pairs.standing(side.outcome), side) for side in games[-1].sides if side.outcome]
    if len(places) < 2:
        return []
    first, second, *rest = (side for _, side in sorted(places, key=lambda place: place[0], reverse=True))
    rival, identities = pairs.no_games(second.name), (first.identity, second.identity)
    for game in games:
        own, other = map({side.identity: side.outcome for side in game.sides}.get, identities)
        if own and other:
            pairs.count_game(rival, own, other)
    if not rival["wins"] + rival["losses"]:
        return []
    return [pairs.lead(first.name, rival, naming_both=bool(rest)), *pairs.run(first.name, rival)]
