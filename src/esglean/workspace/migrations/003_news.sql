-- News has a model of its own, with the same history.
ALTER TABLE models ADD COLUMN subject TEXT NOT NULL DEFAULT 'reports';

-- One story, however often it was published. All but the id follows from its copies.
CREATE TABLE articles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    copy INTEGER,  -- the longest, which is shown and labelled
    wording TEXT,  -- a hash of that copy's exact text; it names the cached scores
    date TEXT  -- the earliest
);
CREATE INDEX articles_by_wording ON articles (wording);
CREATE INDEX articles_by_date ON articles (date);

CREATE TABLE copies (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    article INTEGER NOT NULL REFERENCES articles ON DELETE CASCADE,
    key TEXT NOT NULL UNIQUE,  -- a hash of all that its row said
    digest TEXT NOT NULL,  -- the SHA-256 of its letters: the `document` of decisions on it
    wording TEXT NOT NULL,
    address TEXT,  -- the URL without what varies, if it names one article
    url TEXT,
    source TEXT,
    date TEXT,
    file TEXT NOT NULL,
    added_at TEXT NOT NULL,
    title TEXT NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX copies_by_article ON copies (article, digest);
CREATE INDEX copies_by_digest ON copies (digest, article);
CREATE INDEX copies_by_address ON copies (address) WHERE address IS NOT NULL;

CREATE VIRTUAL TABLE copy_words USING fts5 (
    words, content = '', columnsize = 0, tokenize = 'ascii'
);

-- MinHash bands. Copies that share one may be nearly the same.
CREATE TABLE bands (
    band INTEGER NOT NULL,
    copy INTEGER NOT NULL REFERENCES copies ON DELETE CASCADE,
    PRIMARY KEY (band, copy)
) WITHOUT ROWID;
CREATE INDEX bands_by_copy ON bands (copy);

-- What users said of companies: in a column, as another name, or by correcting a match.

CREATE TABLE namings (
    copy INTEGER NOT NULL REFERENCES copies ON DELETE CASCADE,
    name TEXT NOT NULL,
    PRIMARY KEY (copy, name)
) WITHOUT ROWID;
CREATE INDEX namings_by_name ON namings (name);

CREATE TABLE aliases (
    key TEXT PRIMARY KEY,
    company INTEGER NOT NULL REFERENCES companies,
    name TEXT NOT NULL
);
CREATE INDEX aliases_by_company ON aliases (company);

CREATE TABLE links (
    article INTEGER NOT NULL REFERENCES articles ON DELETE CASCADE,
    company INTEGER NOT NULL REFERENCES companies ON DELETE CASCADE,
    linked INTEGER NOT NULL,
    reviewer TEXT NOT NULL,
    made_at TEXT NOT NULL,
    PRIMARY KEY (article, company)
) WITHOUT ROWID;
CREATE INDEX links_by_company ON links (company);

-- What follows from those, and from the texts.

CREATE TABLE mentions (
    article INTEGER NOT NULL REFERENCES articles ON DELETE CASCADE,
    company INTEGER NOT NULL REFERENCES companies ON DELETE CASCADE,
    way TEXT NOT NULL,  -- given, found or linked
    name TEXT NOT NULL,  -- as it was written
    PRIMARY KEY (article, company)
) WITHOUT ROWID;
CREATE INDEX mentions_by_company ON mentions (company, way);

-- The names that `mentions` follows, but for the articles that are still `unmatched`.
CREATE TABLE sought (company INTEGER NOT NULL, name TEXT NOT NULL, settled INTEGER NOT NULL);
CREATE TABLE unmatched (article INTEGER PRIMARY KEY REFERENCES articles ON DELETE CASCADE);

-- A decision on an article has the question 'issue', and the issue's code as its value.
CREATE INDEX decisions_on_issues ON decisions (anchor) WHERE question = 'issue';
