-- `bodies` holds each whole record as JSON. The other tables are derived from it, for searching.
CREATE TABLE bodies (number INTEGER PRIMARY KEY, body TEXT NOT NULL) STRICT;

CREATE TABLE records (
  number INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE COLLATE NOCASE,
  -- A date with one end open counts as its other end alone.
  year_from INTEGER,
  year_to INTEGER,
  confidence INTEGER
) STRICT;

CREATE TABLE facets (
  number INTEGER,
  facet TEXT,
  key TEXT,
  value TEXT NOT NULL,
  PRIMARY KEY (number, facet, key)
) STRICT, WITHOUT ROWID;
CREATE INDEX facets_by_key ON facets (facet, key);

-- A point is a box with no size.
CREATE TABLE places (
  number INTEGER,
  place INTEGER,
  approximate INTEGER NOT NULL,
  south REAL NOT NULL,
  west REAL NOT NULL,
  north REAL NOT NULL,
  east REAL NOT NULL,
  PRIMARY KEY (number, place)
) STRICT, WITHOUT ROWID;

-- The text arrives folded and parted into words, so the tokenizer only splits at spaces.
CREATE VIRTUAL TABLE words USING fts5 (text, content = '', contentless_delete = 1, tokenize = 'ascii');
-- Merging more segments at a time rewrites the index less often during a large import.
INSERT INTO words (words, rank) VALUES ('automerge', 16), ('crisismerge', 64);
