CREATE TABLE reviews (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    round INTEGER NOT NULL,
    analysis TEXT NOT NULL,  -- JSON
    PRIMARY KEY (table_id, round)
);
