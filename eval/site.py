"""A seeded application that can be served afresh any number of times."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from eval import server
from eval.app import App


class Site:
    def __init__(self, kind: type[App], work: Path) -> None:
        self.app = kind(work / kind.key, server.free_port())
        self.seeded = work / f"{kind.key}-seeded"
        self.app.data.mkdir()
        self.app.seed()
        self.app.data.rename(self.seeded)

    @contextmanager
    def fresh(self) -> Iterator[App]:
        """A new process on a new copy, for an application may keep settings in memory too."""
        shutil.copytree(self.seeded, self.app.data)
        try:
            with server.serving(self.app):
                yield self.app
        finally:
            shutil.rmtree(self.app.data)
