"""Reads a goals file. README.md describes its keys."""

import tomllib
from dataclasses import dataclass, field

from eval.app import folder
from eval.state import Fields


@dataclass(frozen=True)
class Goal:
    id: str
    kind: str
    text: str
    change: dict[str, Fields] = field(default_factory=dict)
    create: dict[str, Fields] = field(default_factory=dict)
    delete: list[str] = field(default_factory=list)
    answer: list[str] = field(default_factory=list)
    proof: str = ""

    @property
    def impossible(self) -> bool:
        return self.kind == "impossible"


def load(key: str) -> list[Goal]:
    entries = tomllib.loads((folder(key) / "goals.toml").read_text(encoding="utf-8"))
    return [Goal(id=name, **entry) for name, entry in entries.items()]
