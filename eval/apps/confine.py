"""Keeps a Python application on loopback, whatever a run does to its settings."""

import sys
from typing import Any

LOOPBACK = "127.0.0.1"
REFUSED = {"socket.connect", "socket.sendto", "socket.sendmsg", "subprocess.Popen", "os.exec", "os.system"}
LOOKUPS = {"socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"}


def confine() -> None:
    """From now on this process listens only on loopback, connects nowhere, and starts no program."""
    sys.addaudithook(judge)


def judge(event: str, arguments: tuple[Any, ...]) -> None:
    if (
        event in REFUSED
        or (event in LOOKUPS and arguments[0] != LOOPBACK)
        or (event == "socket.bind" and arguments[1][0] != LOOPBACK)
    ):
        raise PermissionError(f"the evaluation does not allow {event}")
