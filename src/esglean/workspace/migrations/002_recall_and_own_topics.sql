-- How much is flagged. The last row for a topic holds its recall target, or NULL for none.
-- The last row without a topic holds the mode of the topics that have no target.
CREATE TABLE aims (
    id INTEGER PRIMARY KEY,
    topic TEXT,
    recall REAL,
    mode TEXT,
    threshold REAL,  -- the mode's at the time, which serves if a later model's card lacks the mode
    reviewer TEXT NOT NULL,
    made_at TEXT NOT NULL
);

-- The user's own topics have the origin 'own' in `topics`. Removing one deletes only this row.
CREATE TABLE definitions (
    topic TEXT PRIMARY KEY REFERENCES topics,
    definition TEXT NOT NULL  -- JSON, with a format of its own
);
