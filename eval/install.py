"""Installs an application under .tools/eval, in a folder named after its pins, so that a change installs anew."""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from eval.app import ROOT, folder

TOOLS = (ROOT / ".tools").resolve() / "eval"
PYTHON = "3.14"  # FlaskBB does not import on an earlier one


def python_app(key: str) -> str:
    """Returns the interpreter of an environment with the application's requirements.txt."""
    pins = folder(key) / "requirements.txt"
    prefix = place(key, [pins])
    if not (prefix / "installed").exists():
        announce(key)
        call(python(), "-m", "venv", "--clear", prefix)
        call(prefix / "bin/pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps", "-r", pins)
        (prefix / "installed").touch()
    return str(prefix / "bin/python")


def go_app(key: str) -> str:
    """Returns the program built from the module in `testdata`, a name that keeps it apart from the product."""
    source = folder(key) / "testdata"
    program = place(key, source.iterdir()) / "server"
    if not program.exists():
        announce(key)
        call("go", "-C", source, "build", "-buildvcs=false", "-o", program, ".", GOWORK="off", CGO_ENABLED="0")
    return str(program)


def python() -> str:
    own = TOOLS / f"python-{PYTHON}"
    for name in (str(own / "bin/python"), f"python{PYTHON}"):
        # A version manager's shim may be on PATH and yet not run.
        if shutil.which(name) and subprocess.run([name, "-V"], capture_output=True, check=False).returncode == 0:
            return name
    if not shutil.which("micromamba"):
        sys.exit(f"The applications need python{PYTHON} on PATH, or micromamba to install it.")
    channel = ("--override-channels", "--channel", "conda-forge")
    call("micromamba", "create", "--quiet", "--yes", "--prefix", own, *channel, f"python={PYTHON}")
    return str(own / "bin/python")


def place(key: str, pins: Iterable[Path]) -> Path:
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(pins)))
    return TOOLS / f"{key}-{digest.hexdigest()[:8]}"


def announce(key: str) -> None:
    print(f"Installing {key} into .tools/eval", file=sys.stderr)


def call(*command: str | Path, **variables: str) -> None:
    subprocess.run(command, env=os.environ | variables, stdout=sys.stderr, check=True)
