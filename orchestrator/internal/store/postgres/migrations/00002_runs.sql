-- +goose Up
CREATE TABLE runs (
    serial      BIGINT  GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    owner       TEXT    NOT NULL,
    id          TEXT    NOT NULL,
    request_id  TEXT    NOT NULL,
    state       TEXT    NOT NULL CHECK (state IN ('queued', 'running', 'finished')),
    holder      TEXT    NOT NULL,
    fence       BIGINT  NOT NULL,
    lease_until BIGINT  NOT NULL,
    cancelled   BOOLEAN NOT NULL DEFAULT FALSE,
    created_at  BIGINT  NOT NULL,
    finished_at BIGINT,
    summary     BYTEA,
    request     BYTEA,
    checkpoint  BYTEA,
    UNIQUE (owner, id)
);

CREATE UNIQUE INDEX runs_by_request ON runs (owner, request_id) WHERE request_id <> '';
CREATE INDEX runs_by_owner ON runs (owner, serial);
CREATE INDEX runs_by_state ON runs (state, finished_at);

CREATE TABLE run_events (
    run      BIGINT  NOT NULL REFERENCES runs ON DELETE CASCADE,
    sequence INTEGER NOT NULL,
    data     BYTEA,
    PRIMARY KEY (run, sequence)
);

-- +goose Down
DROP TABLE run_events;
DROP TABLE runs;
