-- +goose Up
-- The first four tables have the columns of SQLite's, in the same order.
CREATE TABLE contents (
    hash text PRIMARY KEY,
    data bytea NOT NULL
);

CREATE TABLE matches (
    id      text COLLATE "C" PRIMARY KEY,
    game    text NOT NULL,
    rules   integer NOT NULL,
    content text NOT NULL REFERENCES contents,
    seed    text NOT NULL,
    options text NOT NULL,
    created bigint NOT NULL, -- Unix milliseconds, like every time in these four
    -- Copied from the result record, for listings.
    result  text,
    score   bigint
);

CREATE INDEX matches_by_score ON matches (content, score DESC, created);

CREATE TABLE seats (
    match_id    text COLLATE "C" NOT NULL REFERENCES matches ON DELETE CASCADE,
    number      integer NOT NULL,
    name        text NOT NULL,
    token_hash  text NOT NULL,
    invite_hash text NOT NULL,
    taken       bigint NOT NULL, -- 0 while it is empty
    PRIMARY KEY (match_id, number)
);

CREATE TABLE records (
    match_id text COLLATE "C" NOT NULL REFERENCES matches ON DELETE CASCADE,
    seq      integer NOT NULL,
    kind     text NOT NULL,
    seat     integer NOT NULL,
    frame    integer NOT NULL,
    text     text NOT NULL,
    time     bigint NOT NULL,
    PRIMARY KEY (match_id, seq)
);

-- Replay files that were opened on one node, and may be watched on another.
CREATE TABLE shared_files (
    id     text PRIMARY KEY,
    number bigint GENERATED ALWAYS AS IDENTITY,
    data   bytea NOT NULL
);
