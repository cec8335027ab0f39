"""Who sits where, and with whom. Partners sit opposite: chairs 0 and 2, and chairs 1 and 3."""

import hashlib
from collections import Counter
from collections.abc import Collection, Sequence

Chairs = tuple[int | None, ...]
"""The four players of a table, the starter first. None is a ghost."""
Seating = tuple[Chairs, ...]
"""The head table first."""

CHAIRS = 4
_MOST_GHOSTS = 2
_PAIRINGS = ((0, 1, 2, 3), (0, 2, 1, 3), (0, 1, 3, 2))


def pair(chairs: Chairs, side: int) -> Chairs:
    return chairs[side::2]


def people(chairs: Chairs) -> list[int]:
    return [player for player in chairs if player is not None]


def table_count(players: int) -> int:
    return -(-players // CHAIRS)


def is_lawful(seating: Seating) -> bool:
    """No ghosts are partners, and there are too few of them to fill a table."""
    ghosts = sum(chairs.count(None) for chairs in seating)
    return ghosts < CHAIRS and all(map(_has_two_pairs, seating))


def first_seating(players: int, draw: int) -> Seating:
    shuffled = sorted(range(players), key=lambda player: _lot(draw, player))
    count = table_count(players)
    return _paired([shuffled[table::count] for table in range(count)], (), draw)


def next_seating(
    earlier: Sequence[Seating], winners: Sequence[int], movement: str, present: Collection[int], draw: int
) -> Seating:
    """`winners` is the winning side at each table of the last of the `earlier` seatings."""
    last = len(winners) - 1
    groups: list[list[int]] = [[] for _ in winners]
    for table, (chairs, winner) in enumerate(zip(earlier[-1], winners, strict=True)):
        down = min(table + 1, last) if movement == "ladder" else table or last
        groups[max(table - 1, 0)] += people(pair(chairs, winner))
        groups[down] += people(pair(chairs, 1 - winner))
    return _paired(_evened(groups, present), earlier, draw)


def spread(seating: Seating, earlier: Sequence[Seating], present: Collection[int], draw: int) -> Seating:
    """A lawful seating that moves as few people as it can."""
    groups = _evened([people(chairs) for chairs in seating], present)
    staying = {frozenset(people(chairs)): chairs for chairs in seating if _has_two_pairs(chairs)}
    return tuple(staying.get(frozenset(people(chairs)), chairs) for chairs in _paired(groups, earlier, draw))


def _has_two_pairs(chairs: Chairs) -> bool:
    return all(people(pair(chairs, side)) for side in (0, 1))


def _evened(groups: Sequence[Sequence[int]], present: Collection[int]) -> list[list[int]]:
    """Drops who has left, seats who has come, and opens or closes tables to suit."""
    tables = [[player for player in group if player in present] for group in groups]
    standing = [player for player in present if not any(player in table for table in tables)]
    while len(tables) > table_count(len(present)):
        standing += tables.pop(_emptiest(tables))
    tables += [[] for _ in range(table_count(len(present)) - len(tables))]
    for player in standing:
        tables[_emptiest(tables)].append(player)
    while len(tables[short := _emptiest(tables)]) < CHAIRS - _MOST_GHOSTS:
        lender = max(range(len(tables)), key=lambda table: (len(tables[table]), -abs(table - short)))
        tables[short].append(tables[lender].pop())
    return tables


def _emptiest(tables: Sequence[Sequence[int]]) -> int:
    return min(range(len(tables)), key=lambda table: (len(tables[table]), -table))


def _paired(groups: Sequence[Sequence[int]], earlier: Sequence[Seating], draw: int) -> Seating:
    """Splits last round's pairs, and prefers the partners who have been together least."""
    partners = [[_pairs(chairs) for chairs in seating] for seating in earlier]
    together = Counter(two for seating in partners for pairs in seating for two in pairs)
    barred = {two for pairs in (partners[-1] if partners else ()) for two in pairs if None not in two}

    def cost(chairs: Chairs) -> tuple[bool, int]:
        pairs = _pairs(chairs)
        return not _has_two_pairs(chairs) or not barred.isdisjoint(pairs), sum(together[two] for two in pairs)

    seating = []
    for group in groups:
        drawn = sorted(group, key=lambda player: _lot(draw, len(earlier), player))
        four = [*drawn, *[None] * (CHAIRS - len(drawn))]
        seating.append(min((tuple(four[chair] for chair in order) for order in _PAIRINGS), key=cost))
    return tuple(seating)


def _pairs(chairs: Chairs) -> list[frozenset[int | None]]:
    return [frozenset(pair(chairs, side)) for side in (0, 1)]


def _lot(*facts: int) -> bytes:
    """Unlike `random.shuffle`, this is the same in every version of Python."""
    return hashlib.sha256(repr(facts).encode()).digest()
