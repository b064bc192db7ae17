-- +goose Up
CREATE TABLE run_orders (
    serial BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    run    BIGINT NOT NULL REFERENCES runs ON DELETE CASCADE,
    data   BYTEA NOT NULL
);

CREATE INDEX run_orders_by_run ON run_orders (run);

-- +goose Down
DROP TABLE run_orders;
