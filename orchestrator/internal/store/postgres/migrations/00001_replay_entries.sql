-- +goose Up
-- Times are microseconds since 1970, and vars is a JSON list.
CREATE TABLE replay_entries (
    owner      TEXT    NOT NULL,
    id         TEXT    NOT NULL,
    goal       TEXT    NOT NULL,
    url        TEXT    NOT NULL,
    vars       TEXT    NOT NULL,
    steps      INTEGER NOT NULL,
    replays    INTEGER NOT NULL,
    created_at BIGINT  NOT NULL,
    used_at    BIGINT  NOT NULL,
    script     BYTEA   NOT NULL,
    PRIMARY KEY (owner, id)
);

CREATE INDEX replay_entries_by_use ON replay_entries (owner, used_at, id);

-- +goose Down
DROP TABLE replay_entries;
