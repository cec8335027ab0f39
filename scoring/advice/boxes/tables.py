"""Where the tables come from: whole ones that are built once, or small ones that came with an app."""

from functools import partial

from pipsight.scoring.advice.boxes.endings import Model
from pipsight.scoring.advice.boxes.expected import GrowingTable, build_expected, opening_of
from pipsight.scoring.advice.boxes.hands import Floats, Ints
from pipsight.scoring.advice.boxes.shapes import build_shapes, estimated_spread
from pipsight.scoring.advice.boxes.spread import Spread, build_spectra, stored_spread
from pipsight.scoring.advice.cache import Table
from pipsight.scoring.advice.tables import Tables

_VERSION = 1
_MOST_CARDS_WITH_SPECTRA = 400_000  # Yatzy's would take over 100 MB.


class BoxTables:
    def __init__(self, model: Model, tables: Tables) -> None:
        self.model, self._tables = model, tables
        self._shipped = tables.shipped(self.name("small"))

    def name(self, kind: str) -> str:
        return f"{self.model.name}-{kind}-{_VERSION}"

    def expected(self, card: int) -> Floats:
        """The points to come on each card, or at least on this one and those one turn after it."""
        if self._shipped is None:
            return self._tables.stored(self.name("expected"), partial(build_expected, self.model))["expected"]
        growing = self._tables.recent(self.name("growing"), partial(GrowingTable, self.model, self._shipped))
        return growing.around(card)

    def spread(self, card: int, cards: Ints) -> Spread:
        """The points to come on `cards`: this card alone, or some of those one turn after it."""
        model, expected = self.model, self.expected(card)
        if self._shipped is None and model.cards.count <= _MOST_CARDS_WITH_SPECTRA:
            spectra = self._tables.stored(self.name("spectra"), partial(build_spectra, model, expected))
            return stored_spread(model, spectra, expected, cards)
        estimate = partial(estimated_spread, model, self._shipped or self._shapes(), expected, cards)
        return self._tables.recent((model.name, cards.tobytes()), estimate)

    def small(self) -> Table:
        """All that an app needs to bring along."""
        return opening_of(self.model, self.expected(self.model.cards.new_card)) | self._shapes()

    def _shapes(self) -> Table:
        expected = self.expected(self.model.cards.new_card)
        return self._tables.stored(self.name("shapes"), partial(build_shapes, self.model, expected))
