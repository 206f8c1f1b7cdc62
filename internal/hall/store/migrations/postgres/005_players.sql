-- +goose Up
-- These tables have the columns of SQLite's, in the same order.
CREATE TABLE players (
    id      text PRIMARY KEY,
    version bigint NOT NULL, -- counts the changes to their things
    size    bigint NOT NULL  -- the sum of their things' sizes
);

-- A key is the secret of one device, or of one link.
CREATE TABLE player_keys (
    hash   text PRIMARY KEY,
    player text NOT NULL REFERENCES players ON DELETE CASCADE,
    used   bigint NOT NULL
);

CREATE INDEX keys_by_player ON player_keys (player);

CREATE TABLE things (
    player  text NOT NULL REFERENCES players ON DELETE CASCADE,
    kind    text NOT NULL,
    id      text NOT NULL,
    version bigint NOT NULL, -- the player's, when it was saved
    writer  text NOT NULL,
    number  bigint NOT NULL,
    deleted bigint NOT NULL, -- when, or 0
    size    bigint NOT NULL,
    data    text NOT NULL,
    PRIMARY KEY (player, kind, id)
);

CREATE INDEX things_by_version ON things (player, version, size);
CREATE INDEX things_by_deletion ON things (deleted) WHERE deleted > 0;
