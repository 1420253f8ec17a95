-- Both tables are derived, and a row counts only while its key fits what it was made from.

-- The candidates of one reading. The key holds the rules' version, the metrics and the year.
CREATE TABLE found_figures (
    reading INTEGER PRIMARY KEY REFERENCES readings ON DELETE CASCADE,
    key TEXT NOT NULL,
    figures TEXT NOT NULL
);

-- The answers that stand for one company, or for one report that has none.
CREATE TABLE standing_figures (
    owner INTEGER PRIMARY KEY,  -- a company's id, or minus a report's
    key TEXT NOT NULL,
    figures TEXT NOT NULL
);

-- A decision on a figure has the question 'figure', and a JSON object as its value.
CREATE INDEX decisions_on_figures ON decisions (anchor) WHERE question = 'figure';
