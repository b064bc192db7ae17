-- +goose Up
CREATE TABLE runs (
    serial      INTEGER PRIMARY KEY AUTOINCREMENT,
    owner       TEXT    NOT NULL,
    id          TEXT    NOT NULL,
    request_id  TEXT    NOT NULL,
    state       TEXT    NOT NULL CHECK (state IN ('queued', 'running', 'finished')),
    holder      TEXT    NOT NULL,
    fence       INTEGER NOT NULL,
    lease_until INTEGER NOT NULL,
    cancelled   INTEGER NOT NULL DEFAULT FALSE,
    created_at  INTEGER NOT NULL,
    finished_at INTEGER,
    summary     BLOB,
    request     BLOB,
    checkpoint  BLOB,
    UNIQUE (owner, id)
) STRICT;

CREATE UNIQUE INDEX runs_by_request ON runs (owner, request_id) WHERE request_id <> '';
CREATE INDEX runs_by_owner ON runs (owner, serial);
CREATE INDEX runs_by_state ON runs (state, finished_at);

CREATE TABLE run_events (
    run      INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    sequence INTEGER NOT NULL,
    data     BLOB,
    PRIMARY KEY (run, sequence)
) STRICT;

-- +goose Down
DROP TABLE run_events;
DROP TABLE runs;
