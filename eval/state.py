"""An application's storage as plain records, and how two readings of it differ."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Fields = dict[str, Any]


@dataclass(frozen=True)
class Record:
    table: str
    name: str
    fields: Fields

    @property
    def label(self) -> str:
        """How a goals file names the record."""
        return f"{self.table}/{self.name}"


# By table and id, so that a renamed record stays the same record.
State = dict[tuple[str, object], Record]


def query(database: Path, sql: str) -> list[Fields]:
    with closing(sqlite3.connect(f"{database.as_uri()}?mode=rw", uri=True)) as connection:
        connection.row_factory = sqlite3.Row
        return [dict(row) for row in connection.execute(sql)]


def records(table: str, rows: Iterable[Fields], name: str, without: Iterable[str] = ()) -> State:
    """Makes a record of each row, named by its column `name`."""
    dropped = {"id", *without}
    return {
        (table, row["id"]): Record(table, str(row[name]), {k: plain(v) for k, v in row.items() if k not in dropped})
        for row in rows
    }


def single(table: str, name: str, fields: Fields) -> State:
    return {(table, name): Record(table, name, {k: plain(v) for k, v in fields.items()})}


def plain(value: object) -> object:
    """Saving a form turns NULL into empty text, and may add space around a text. Neither is a change."""
    if value is None:
        return ""
    return value.replace("\r\n", "\n").strip() if isinstance(value, str) else value


def differences(old: State, new: State) -> list[str]:
    found = [f"{old[key].label} is gone" for key in old if key not in new]
    found += [f"{new[key].label} is new" for key in new if key not in old]
    for key in (key for key in old if key in new):
        was, now = old[key].fields, new[key].fields
        found += [
            f"{old[key].label}: {field} is {now.get(field)!r}, not {was.get(field)!r}"
            for field in sorted(was.keys() | now.keys())
            if was.get(field) != now.get(field)
        ]
    return found
