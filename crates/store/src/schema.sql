-- Format 1. Times are seconds since 1970, and files are resolved paths.

CREATE TABLE sessions (
  id TEXT PRIMARY KEY,
  used INTEGER NOT NULL,
  -- A fork reads its parent's journals up to this message.
  parent TEXT,
  forked_at INTEGER
) WITHOUT ROWID;

CREATE TABLE journal (
  position INTEGER PRIMARY KEY AUTOINCREMENT,
  session TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
  file TEXT NOT NULL,
  message INTEGER NOT NULL,
  is_checkpoint INTEGER NOT NULL,
  bytes BLOB NOT NULL
);
CREATE INDEX journal_by_record ON journal (session, file, position, is_checkpoint, message);

CREATE TABLE deeds (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  session TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
  made INTEGER NOT NULL,
  tool TEXT NOT NULL,
  request BLOB NOT NULL,
  state TEXT NOT NULL CHECK (state IN ('writing', 'interrupted', 'done')),
  started INTEGER NOT NULL
);
CREATE INDEX deeds_by_session ON deeds (session, id);
CREATE INDEX deeds_in_writing ON deeds (id) WHERE state = 'writing';

CREATE TABLE deed_files (
  deed INTEGER NOT NULL REFERENCES deeds ON DELETE CASCADE,
  rank INTEGER NOT NULL,
  file TEXT NOT NULL,
  position INTEGER NOT NULL,
  reversal BLOB NOT NULL,
  PRIMARY KEY (deed, rank)
);
CREATE INDEX deed_files_by_file ON deed_files (file, deed);

CREATE TABLE encodings (
  file TEXT PRIMARY KEY,
  label TEXT NOT NULL,
  against_evidence INTEGER NOT NULL
) WITHOUT ROWID;
