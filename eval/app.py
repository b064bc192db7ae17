"""What the runner needs from an application."""

import tomllib
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

from eval.state import State

ROOT = Path(__file__).resolve().parent.parent
PASSWORD = "Made-up-4-eval!"


def folder(key: str) -> Path:
    return ROOT / "eval" / "apps" / key


def seed_data(key: str) -> dict[str, Any]:
    return tomllib.loads((folder(key) / "seed.toml").read_text(encoding="utf-8"))


class App(ABC):
    """Making one installs it. All that it stores is in the folder `data`."""

    key: str
    home = "/"
    user = "admin"
    login: str  # single commands, one a line

    def __init__(self, data: Path, port: int) -> None:
        self.data = data
        self.port = port
        self.origin = f"http://127.0.0.1:{port}"

    @abstractmethod
    def seed(self) -> None:
        """Fills the empty folder `data`, and leaves no server running."""

    @abstractmethod
    def command(self) -> list[str]:
        """The command that serves `data` at `origin`."""

    @abstractmethod
    def state(self) -> State:
        """Reads the storage, without what merely looking at a page changes."""
