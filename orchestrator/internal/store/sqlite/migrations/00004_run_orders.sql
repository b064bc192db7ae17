-- +goose Up
CREATE TABLE run_orders (
    serial INTEGER PRIMARY KEY AUTOINCREMENT,
    run    INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    data   BLOB NOT NULL
) STRICT;

CREATE INDEX run_orders_by_run ON run_orders (run);

-- +goose Down
DROP TABLE run_orders;
