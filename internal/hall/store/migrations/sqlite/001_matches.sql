-- +goose Up
CREATE TABLE contents (
    hash TEXT PRIMARY KEY,
    data BLOB NOT NULL
) STRICT;

CREATE TABLE matches (
    id      TEXT PRIMARY KEY,
    game    TEXT NOT NULL,
    rules   INTEGER NOT NULL,
    content TEXT NOT NULL REFERENCES contents,
    seed    TEXT NOT NULL,
    options TEXT NOT NULL,
    created INTEGER NOT NULL, -- Unix milliseconds, like every time here
    -- Copied from the result record, for listings.
    result  TEXT,
    score   INTEGER
) STRICT;

CREATE INDEX matches_by_score ON matches (content, score DESC, created);

CREATE TABLE seats (
    match_id    TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
    number      INTEGER NOT NULL,
    name        TEXT NOT NULL,
    token_hash  TEXT NOT NULL,
    invite_hash TEXT NOT NULL,
    taken       INTEGER NOT NULL, -- 0 while it is empty
    PRIMARY KEY (match_id, number)
) STRICT;

CREATE TABLE records (
    match_id TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
    seq      INTEGER NOT NULL,
    kind     TEXT NOT NULL,
    seat     INTEGER NOT NULL,
    frame    INTEGER NOT NULL,
    text     TEXT NOT NULL,
    time     INTEGER NOT NULL,
    UNIQUE (match_id, seq)
) STRICT;
