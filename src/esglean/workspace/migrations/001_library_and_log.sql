-- Times are ISO 8601 in UTC with microseconds, so they sort as text.

CREATE TABLE topics (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    description TEXT NOT NULL,
    "group" TEXT NOT NULL,
    origin TEXT NOT NULL,  -- shipped, or imported with decisions
    place INTEGER NOT NULL,
    retired INTEGER NOT NULL DEFAULT 0  -- never deleted: decisions refer to it
);

-- The library

CREATE TABLE companies (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,  -- the name without case, accents and punctuation
    name TEXT NOT NULL
);

CREATE TABLE reports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    sha256 TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    file TEXT NOT NULL,  -- below the workspace's folder
    company INTEGER REFERENCES companies,
    year INTEGER,
    sector TEXT,
    added_at TEXT NOT NULL,
    waiting INTEGER NOT NULL DEFAULT 1,  -- to be read, or read again
    error TEXT,
    reading INTEGER UNIQUE REFERENCES readings
);
CREATE INDEX reports_by_company ON reports (company);

-- What a report was called, so that the log can name a file that the library lacks.
CREATE TABLE absent_reports (
    sha256 TEXT PRIMARY KEY,
    name TEXT,
    company TEXT,
    year INTEGER
) WITHOUT ROWID;
CREATE TRIGGER reports_leave BEFORE DELETE ON reports BEGIN
    INSERT OR REPLACE INTO absent_reports
    VALUES (old.sha256, old.name, (SELECT name FROM companies WHERE id = old.company), old.year);
END;

-- What one reader made of one file. It is written in short transactions, and counts only once a
-- report points at it. Any other is swept away.
CREATE TABLE readings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    reader TEXT NOT NULL,
    digest TEXT NOT NULL,  -- of the units' pages and texts; it names their cached vectors
    language TEXT NOT NULL,
    page_count INTEGER NOT NULL,
    unit_count INTEGER NOT NULL,
    warnings TEXT NOT NULL,
    languages TEXT NOT NULL,
    tables TEXT NOT NULL
);

CREATE TABLE units (
    id INTEGER PRIMARY KEY,  -- reading << 20 | place in the reading
    page INTEGER,
    text TEXT NOT NULL,
    folded TEXT,  -- the text as it is indexed, where that differs by more than case
    layout TEXT NOT NULL
);
CREATE INDEX units_by_page ON units (id >> 20, page);

CREATE VIEW searchable AS SELECT id, coalesce(folded, text) AS words FROM units;
CREATE VIRTUAL TABLE search USING fts5 (
    words, content = searchable, content_rowid = id, columnsize = 0,
    tokenize = 'porter unicode61 remove_diacritics 0'
);

-- The models

CREATE TABLE models (
    version INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    key TEXT NOT NULL,  -- a hash of its files; empty if it was not kept
    encoder TEXT NOT NULL,  -- a hash of the base model's weights, whose vectors it reads
    origin TEXT NOT NULL,  -- shipped, folder or retrained
    created_at TEXT NOT NULL,
    reviewer TEXT,
    outcome TEXT NOT NULL,
    training TEXT NOT NULL
);

-- The last row names the model in use.
CREATE TABLE activations (
    id INTEGER PRIMARY KEY,
    model INTEGER NOT NULL REFERENCES models,
    made_at TEXT NOT NULL,
    reviewer TEXT,
    reason TEXT NOT NULL
);

-- The log. It refers to no report, reading or model row, so it outlives them all.

CREATE TABLE anchors (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    document TEXT NOT NULL,  -- the SHA-256 of the source
    page INTEGER,
    text TEXT NOT NULL,
    occurrence INTEGER NOT NULL,
    boxes TEXT NOT NULL
);
CREATE INDEX anchors_by_document ON anchors (document);

CREATE TABLE decisions (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,  -- the same in every workspace
    anchor INTEGER NOT NULL REFERENCES anchors,
    question TEXT NOT NULL,
    topic TEXT REFERENCES topics,
    answer TEXT NOT NULL,
    value TEXT NOT NULL,  -- JSON
    note TEXT NOT NULL,
    reviewer TEXT NOT NULL,
    made_at TEXT NOT NULL,
    model TEXT NOT NULL,
    score REAL,
    undoes TEXT
);
CREATE INDEX decisions_by_anchor ON decisions (anchor);
CREATE INDEX decisions_by_reviewer ON decisions (reviewer, made_at);
CREATE INDEX decisions_undone ON decisions (undoes) WHERE undoes IS NOT NULL;

CREATE TRIGGER decisions_stay BEFORE DELETE ON decisions
BEGIN SELECT raise(ABORT, 'decisions are append-only'); END;
CREATE TRIGGER decisions_stand BEFORE UPDATE ON decisions
BEGIN SELECT raise(ABORT, 'decisions are append-only'); END;
CREATE TRIGGER anchors_stand BEFORE UPDATE ON anchors
BEGIN SELECT raise(ABORT, 'anchors are append-only'); END;

-- What follows from the log for today's units. A question without a topic has ''.

CREATE TABLE placements (
    unit INTEGER NOT NULL,
    anchor INTEGER NOT NULL REFERENCES anchors,
    whole INTEGER NOT NULL,  -- whether the anchor's words are nearly all of the unit's
    PRIMARY KEY (unit, anchor)
) WITHOUT ROWID;
CREATE INDEX placements_by_anchor ON placements (anchor);

-- Each reviewer's standing answer.
CREATE TABLE opinions (
    unit INTEGER NOT NULL,
    question TEXT NOT NULL,
    topic TEXT NOT NULL,
    reviewer TEXT NOT NULL,
    answer TEXT NOT NULL,
    decision INTEGER NOT NULL,
    PRIMARY KEY (unit, question, topic, reviewer)
) WITHOUT ROWID;
CREATE INDEX opinions_skipped ON opinions (reviewer) WHERE answer = 'skip';

-- The latest of those answers that accepts or rejects.
CREATE TABLE verdicts (
    unit INTEGER NOT NULL,
    question TEXT NOT NULL,
    topic TEXT NOT NULL,
    answer TEXT NOT NULL,
    value TEXT NOT NULL,
    disputed INTEGER NOT NULL,
    decision INTEGER NOT NULL,
    PRIMARY KEY (unit, question, topic)
) WITHOUT ROWID;
CREATE INDEX verdicts_by_topic ON verdicts (question, topic, answer, disputed);
CREATE INDEX verdicts_disputed ON verdicts (unit) WHERE disputed;
