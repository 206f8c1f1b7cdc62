-- +goose Up
-- A maze or a set of cards may be stored for a link, before any match has it. This is when, or 0.
ALTER TABLE contents ADD COLUMN uploaded INTEGER NOT NULL DEFAULT 0;
