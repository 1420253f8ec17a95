-- The user's own topics have the origin 'own' in `topics`. Removing one deletes only this row.
CREATE TABLE definitions (
    topic TEXT PRIMARY KEY REFERENCES topics,
    definition TEXT NOT NULL  -- JSON, with a format of its own
);
