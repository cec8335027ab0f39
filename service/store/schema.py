"""The tables. A released script never changes: a new format is one more script, which upgrades the last."""

APPLICATION_ID = int.from_bytes(b"Pips")

_FORMAT_1 = """
CREATE TABLE games (
    id TEXT PRIMARY KEY,
    request_id TEXT UNIQUE,
    setup TEXT NOT NULL,
    started INTEGER NOT NULL,  -- times are microseconds since 1970
    updated INTEGER NOT NULL,
    rematch TEXT REFERENCES games ON DELETE SET NULL,
    -- The rest follows from the log, and is here so that lists need no replay.
    version INTEGER NOT NULL,
    game TEXT NOT NULL,
    finished INTEGER NOT NULL,
    computer_to_move INTEGER NOT NULL,
    summary TEXT NOT NULL
);
CREATE INDEX games_by_time ON games (updated);
CREATE INDEX games_by_state ON games (finished, updated);
CREATE INDEX games_by_kind ON games (game, updated);
CREATE INDEX games_by_rematch ON games (rematch) WHERE rematch IS NOT NULL;

CREATE TABLE entries (
    game_id TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    version INTEGER NOT NULL,
    move TEXT NOT NULL,
    seat INTEGER,
    source TEXT NOT NULL,
    PRIMARY KEY (game_id, version)
) WITHOUT ROWID;

CREATE TABLE requests (
    game_id TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    id TEXT NOT NULL,
    version INTEGER NOT NULL,
    answered INTEGER NOT NULL,
    PRIMARY KEY (game_id, id)
) WITHOUT ROWID;

CREATE TABLE photos (
    game_id TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    version INTEGER NOT NULL,
    id TEXT NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (game_id, version)
) WITHOUT ROWID;

CREATE TABLE seats (
    game_id TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    name_key TEXT NOT NULL,
    name TEXT NOT NULL,
    result TEXT,  -- null unless the player saw the game to its end
    review TEXT,  -- null until the coach has been asked
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_name ON seats (name_key);

CREATE TABLE players (
    name_key TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    advice TEXT NOT NULL,
    last_played INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX players_by_time ON players (last_played);
"""

_FORMAT_2 = """
CREATE INDEX games_waiting_for_the_computer ON games (id) WHERE computer_to_move;

CREATE TABLE learned_dice (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    memory TEXT NOT NULL
);
"""

_FORMAT_3 = """
CREATE TABLE pending (  -- open questions, held throws, and what is set on a camera
    kind TEXT NOT NULL,
    id TEXT NOT NULL,
    game_id TEXT REFERENCES games ON DELETE CASCADE,
    stored INTEGER NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (kind, id)
);
CREATE INDEX pending_by_game ON pending (game_id);

-- Lists are in the order of `place`, so a date is only what the clock said, however wrong that was.
ALTER TABLE games ADD COLUMN place INTEGER NOT NULL DEFAULT 0;
UPDATE games SET place = updated WHERE updated BETWEEN 0 AND 32503680000000000;
ALTER TABLE players ADD COLUMN place INTEGER NOT NULL DEFAULT 0;
UPDATE players SET place = last_played;
DROP INDEX games_by_time;
DROP INDEX games_by_state;
DROP INDEX games_by_kind;
DROP INDEX players_by_time;
CREATE INDEX games_by_place ON games (place);
CREATE INDEX games_by_state ON games (finished, place);
CREATE INDEX games_by_kind ON games (game, place);

ALTER TABLE games ADD COLUMN deleted INTEGER;  -- when it went to the bin
CREATE VIEW live_games AS SELECT rowid AS number, * FROM games WHERE deleted IS NULL;

-- The versions of a game share a lineage, and the one with the highest standing counts.
ALTER TABLE games ADD COLUMN lineage TEXT;
ALTER TABLE games ADD COLUMN standing INTEGER NOT NULL DEFAULT 0;
CREATE INDEX games_by_lineage ON games (lineage, standing);
CREATE VIEW counted_games AS SELECT * FROM live_games AS this WHERE NOT EXISTS (
    SELECT 1 FROM live_games WHERE lineage = this.lineage AND standing > this.standing
);
-- Earlier formats held versions as games of their own, with ids that follow one from another.
UPDATE games SET lineage = coalesce((
    SELECT later.id FROM json_each(version_ids(CAST(games.id AS BLOB))) AS following
    CROSS JOIN games AS later ON later.id = following.value AND later.setup = games.setup
    ORDER BY following.key DESC LIMIT 1
), id);
UPDATE games SET standing = (
    SELECT count(*) FROM games AS other WHERE other.lineage = games.lineage AND
    (other.finished, other.place, -other.rowid) < (games.finished, games.place, -games.rowid)
);

-- What each import changed, so that it can be taken back.
CREATE TABLE imported (
    import_id TEXT NOT NULL,
    game_id TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    made INTEGER NOT NULL,
    version INTEGER NOT NULL,
    earlier_version INTEGER,  -- these are null for a game that the import brought
    earlier_updated INTEGER,
    earlier_place INTEGER,
    UNIQUE (game_id, import_id)
);
"""

MIGRATIONS = (_FORMAT_1, _FORMAT_2, _FORMAT_3)
SCHEMA_VERSION = len(MIGRATIONS)
