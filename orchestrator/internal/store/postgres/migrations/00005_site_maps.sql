-- +goose Up
CREATE TABLE site_maps (
    owner      TEXT    NOT NULL,
    origin     TEXT    NOT NULL,
    written_at BIGINT  NOT NULL,
    data       BYTEA   NOT NULL,
    PRIMARY KEY (owner, origin)
);

-- +goose Down
DROP TABLE site_maps;
