-- +goose Up
CREATE TABLE placements (
    owner     TEXT    NOT NULL,
    session   TEXT    NOT NULL,
    executor  TEXT    NOT NULL,
    lasting   INTEGER NOT NULL,
    placed_at INTEGER NOT NULL,
    PRIMARY KEY (owner, session)
) STRICT;

-- +goose Down
DROP TABLE placements;
