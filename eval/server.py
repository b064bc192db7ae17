"""Starts and ends an application's processes."""

import os
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager

from eval.app import ROOT, App

START_SECONDS = 60


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def environment(app: App) -> dict[str, str]:
    """None of the user's proxies or settings reach an application."""
    return {"PATH": os.defpath, "HOME": str(app.data), "LANG": "C.UTF-8", "TZ": "UTC"}


def call(app: App, *command: str) -> None:
    done = subprocess.run(command, cwd=ROOT, env=environment(app), capture_output=True, text=True, check=False)
    if done.returncode:
        raise RuntimeError(f"{app.key} could not be set up:\n{done.stdout}{done.stderr}")


@contextmanager
def serving(app: App) -> Iterator[None]:
    log = app.data.with_suffix(".log")
    with log.open("w") as output:
        process = subprocess.Popen(
            app.command(), cwd=ROOT, env=environment(app), stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )
    try:
        deadline = time.monotonic() + START_SECONDS
        while not listening(app.port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{app.key} did not start:\n{log.read_text()}")
            time.sleep(0.02)
        yield
    finally:
        process.kill()
        process.wait()


def listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
