-- +goose Up
CREATE TABLE players (
    id      TEXT PRIMARY KEY,
    version INTEGER NOT NULL, -- counts the changes to their things
    size    INTEGER NOT NULL  -- the sum of their things' sizes
) STRICT;

-- A key is the secret of one device, or of one link.
CREATE TABLE player_keys (
    hash   TEXT PRIMARY KEY,
    player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    used   INTEGER NOT NULL
) STRICT;

CREATE INDEX keys_by_player ON player_keys (player);

CREATE TABLE things (
    player  TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    kind    TEXT NOT NULL,
    id      TEXT NOT NULL,
    version INTEGER NOT NULL, -- the player's, when it was saved
    writer  TEXT NOT NULL,
    number  INTEGER NOT NULL,
    deleted INTEGER NOT NULL, -- when, or 0
    size    INTEGER NOT NULL,
    data    TEXT NOT NULL,
    PRIMARY KEY (player, kind, id)
) STRICT;

CREATE INDEX things_by_version ON things (player, version, size);
CREATE INDEX things_by_deletion ON things (deleted) WHERE deleted > 0;
