CREATE TABLE tables (
    id INTEGER PRIMARY KEY,  -- the id of the interaction that opened it
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    options TEXT NOT NULL,  -- JSON
    pace TEXT NOT NULL,
    seed TEXT NOT NULL,  -- for the lot and the computers; unrelated to the shuffles
    rematch_of INTEGER,
    status TEXT NOT NULL,
    closure TEXT,  -- why a closed table closed
    deadline REAL,  -- long turns only: shorter ones start afresh after a restart
    ended_at REAL,
    delivery TEXT NOT NULL DEFAULT '{}',  -- JSON: what Discord has been sent
    pending INTEGER NOT NULL DEFAULT 1  -- open, or with a last message still to send
);
CREATE UNIQUE INDEX one_table_per_channel ON tables (channel_id) WHERE status IN ('lobby', 'playing');
CREATE INDEX pending_tables ON tables (id) WHERE pending;

CREATE TABLE seats (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    name TEXT NOT NULL,
    user_id INTEGER,  -- NULL for a computer, and for a person who has been forgotten
    level TEXT,  -- NULL for a person
    invited INTEGER NOT NULL,  -- asked to a lobby, and not seated yet
    wants_end INTEGER NOT NULL,
    points INTEGER NOT NULL DEFAULT 0,
    is_out INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (table_id, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_person ON seats (user_id) WHERE user_id IS NOT NULL;

CREATE TABLE moves (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number INTEGER NOT NULL,
    kind TEXT NOT NULL,
    seat INTEGER,
    value TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;

-- When each process was last known to be running, so that downtime is not charged to a turn.
CREATE TABLE heartbeats (
    shards TEXT PRIMARY KEY,
    at REAL NOT NULL
);
