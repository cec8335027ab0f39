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
"""

MIGRATIONS = (_FORMAT_1, _FORMAT_2, _FORMAT_3)
SCHEMA_VERSION = len(MIGRATIONS)
