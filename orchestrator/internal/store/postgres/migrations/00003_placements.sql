-- +goose Up
CREATE TABLE placements (
    owner     TEXT    NOT NULL,
    session   TEXT    NOT NULL,
    executor  TEXT    NOT NULL,
    lasting   BOOLEAN NOT NULL,
    placed_at BIGINT  NOT NULL,
    PRIMARY KEY (owner, session)
);

-- +goose Down
DROP TABLE placements;
