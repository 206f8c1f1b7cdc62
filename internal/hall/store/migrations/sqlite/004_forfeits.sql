-- +goose Up
-- A log may now hold the kinds "forfeit" and "called-off". No table changes, but an older
-- gamehall must refuse the database, or it would take those matches for damaged.
SELECT 1;
