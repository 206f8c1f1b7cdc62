-- +goose Up
-- A match has a score only if it competes. Games that a bot steered do not.
UPDATE matches SET score = NULL WHERE score IS NOT NULL AND options LIKE '%"bot"%';
