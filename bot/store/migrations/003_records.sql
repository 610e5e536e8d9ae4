CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    settings TEXT NOT NULL DEFAULT '{}',  -- JSON
    left_at REAL  -- when the bot was removed
);
INSERT INTO servers (id) SELECT DISTINCT guild_id FROM tables;
CREATE INDEX tables_by_server ON tables (guild_id);

-- How each game went for each person in it, in the order that games were counted.
CREATE TABLE results (
    id INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    verdict TEXT NOT NULL,
    rating_before INTEGER,  -- NULL if unrated
    rating_after INTEGER,
    ended_at REAL NOT NULL,
    UNIQUE (table_id, seat)
);
CREATE INDEX results_by_person ON results (user_id, guild_id, id);
CREATE INDEX ratings_by_person ON results (user_id, guild_id, game, id) WHERE rating_after IS NOT NULL;

-- Running totals, written in the transaction that ends a game.
CREATE TABLE standings (
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    name TEXT NOT NULL,
    matches INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    best_streak INTEGER NOT NULL,
    mu REAL,
    sigma REAL,
    rating INTEGER,  -- NULL until the first rated game
    tallies TEXT NOT NULL,  -- JSON
    PRIMARY KEY (user_id, guild_id, game)
);
CREATE INDEX leaderboards ON standings (guild_id, game, rating DESC, user_id);

-- Games that ended before there were records. Counting them needs the rules, so the bot does it on starting.
CREATE TABLE uncounted (table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE);
INSERT INTO uncounted SELECT id FROM tables WHERE status IN ('finished', 'closed');
