-- +goose Up
CREATE TABLE site_maps (
    owner      TEXT    NOT NULL,
    origin     TEXT    NOT NULL,
    written_at INTEGER NOT NULL,
    data       BLOB    NOT NULL,
    PRIMARY KEY (owner, origin)
) STRICT;

-- +goose Down
DROP TABLE site_maps;
