"""The program under test, with a home and a daemon of its own."""

import json
import os
import shlex
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from eval.app import ROOT, App

SESSION = "eval"
RUN_FLAGS = ["--no-cache", "--allow-dangerous", "--decider", "local"]


class Saccade:
    def __init__(self, home: Path, origin: str) -> None:
        self.program = os.environ.get("SACCADE") or str(ROOT / "bin/saccade")
        self.origin = origin
        # The setting confines the browser from its start, so during the login too.
        self.variables = os.environ | {"SACCADE_HOME": str(home), "SACCADE_ALLOWED_ORIGINS": origin}

    def call(self, *arguments: str) -> dict[str, Any]:
        """Returns what the command printed. A run that fails is a result, not an error."""
        command = [self.program, "--json", "--session", SESSION, *arguments]
        done = subprocess.run(command, env=self.variables, capture_output=True, text=True, check=False)
        try:
            result: dict[str, Any] = json.loads(done.stdout)
        except ValueError:
            raise RuntimeError(f"{shlex.join(arguments)}: {done.stderr.strip()}") from None
        if done.returncode and "success" not in result:
            raise RuntimeError(f"{shlex.join(arguments)}: {result.get('error', result)}")
        return result

    def script(self, lines: str) -> dict[str, Any]:
        """Runs single commands, and returns the last one's result. `open` takes a path."""
        result = {}
        for words in filter(None, map(shlex.split, lines.splitlines())):
            result = self.call(*words) if words[0] != "open" else self.call("open", self.origin + words[1])
        return result

    def run(self, goal: str, flags: list[str]) -> dict[str, Any]:
        return self.call("run", *RUN_FLAGS, "--allow-origin", self.origin, *flags, "--", goal)

    @contextmanager
    def logged_in(self, app: App) -> Iterator[None]:
        """A fresh private session, on the application's home page."""
        try:
            self.call("open", "--ephemeral", app.origin + app.home)
            self.script(app.login)
            yield
        finally:
            self.call("close", "--all")

    def stop(self) -> None:
        self.call("daemon", "stop")
