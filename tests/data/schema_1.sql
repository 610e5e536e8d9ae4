-- A database of schema 1: one finished match, and a match and a duel in progress.
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE heartbeats (
    shards TEXT PRIMARY KEY,
    at REAL NOT NULL
);
CREATE TABLE moves (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number INTEGER NOT NULL,
    kind TEXT NOT NULL,
    seat INTEGER,
    value TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;
INSERT INTO "moves" VALUES(1,1,'deal',NULL,'f47e00015f09d9b4fab5014eb20bc7312824db8efde3efabc206a837de28b8f7');
INSERT INTO "moves" VALUES(1,2,'ready',0,'');
INSERT INTO "moves" VALUES(1,3,'ready',1,'');
INSERT INTO "moves" VALUES(1,4,'flip',0,'A1');
INSERT INTO "moves" VALUES(1,5,'answer',0,'Qd');
INSERT INTO "moves" VALUES(2,1,'deal',NULL,'f5957faf69c7a3a7c1eb328cb75af113a1401845a2ba851dd5ba69caef6d1ea8');
INSERT INTO "moves" VALUES(2,2,'ready',0,'');
INSERT INTO "moves" VALUES(2,3,'ready',1,'');
INSERT INTO "moves" VALUES(2,4,'answer',0,'As');
INSERT INTO "moves" VALUES(2,5,'deal',NULL,'a145ae03bc93d8a956c85709cd77e6fa8577b3b8ee57f92c7c6841fff1eb20d5');
INSERT INTO "moves" VALUES(2,6,'ready',0,'');
INSERT INTO "moves" VALUES(2,7,'ready',1,'');
INSERT INTO "moves" VALUES(2,8,'flip',1,'B2');
INSERT INTO "moves" VALUES(3,1,'deal',NULL,'b957f28801b472d7d58bacc87aceed7bfa4462e0a7c5b7a81b082410e6ea0ea0');
INSERT INTO "moves" VALUES(3,2,'call',0,'low');
INSERT INTO "moves" VALUES(3,3,'call',1,'low');
INSERT INTO "moves" VALUES(3,4,'call',0,'low');
INSERT INTO "moves" VALUES(3,5,'call',1,'low');
INSERT INTO "moves" VALUES(3,6,'call',0,'low');
INSERT INTO "moves" VALUES(3,7,'call',1,'low');
INSERT INTO "moves" VALUES(3,8,'call',0,'low');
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
INSERT INTO "seats" VALUES(1,0,'Alice',101,NULL,0,0,1,0);
INSERT INTO "seats" VALUES(1,1,'Bob',102,NULL,0,0,0,0);
INSERT INTO "seats" VALUES(2,0,'Alice',101,NULL,0,0,1,0);
INSERT INTO "seats" VALUES(2,1,'Bob',102,NULL,0,0,0,0);
INSERT INTO "seats" VALUES(3,0,'Alice',101,NULL,0,0,4,0);
INSERT INTO "seats" VALUES(3,1,'Bob',102,NULL,0,0,3,0);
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
INSERT INTO "tables" VALUES(1,1,11,'identity','{"pack": 20, "target": 1, "penalty": true, "level": "medium"}','normal','seed',NULL,'finished',NULL,NULL,1767000000.0,'{"board_id": 901, "boards_posted": 1, "results_posted": 1, "briefed": [1, 1], "closed_dms": [], "ping": "", "ping_id": null, "litter": [], "said_farewell": true}',0);
INSERT INTO "tables" VALUES(2,1,11,'identity','{"pack": 20, "target": 2, "penalty": false, "level": "medium"}','normal','seed',NULL,'playing',NULL,NULL,NULL,'{"board_id": 902, "boards_posted": 1, "results_posted": 1, "briefed": [2, 2], "closed_dms": [], "ping": "", "ping_id": null, "litter": [], "said_farewell": false}',1);
INSERT INTO "tables" VALUES(3,1,12,'peeker','{"ace": "high", "piles": "open"}','normal','seed',NULL,'playing',NULL,NULL,NULL,'{"board_id": 903, "boards_posted": 1, "results_posted": 0, "briefed": [1, 1], "closed_dms": [], "ping": "", "ping_id": null, "litter": [], "said_farewell": false}',1);
CREATE UNIQUE INDEX one_table_per_channel ON tables (channel_id) WHERE status IN ('lobby', 'playing');
CREATE INDEX pending_tables ON tables (id) WHERE pending;
CREATE INDEX seats_by_person ON seats (user_id) WHERE user_id IS NOT NULL;
COMMIT;
