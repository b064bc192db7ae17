"""Sets what a run claims against what the check found."""

from enum import StrEnum

GIVE_UP_SECONDS = 10


class Verdict(StrEnum):
    SOLVED = "solved"
    UNCLAIMED = "unclaimed"
    STOPPED = "stopped"
    CHANGED = "changed something and stopped"
    WRONG = "WRONG"
    ERROR = "error"  # the task could not be run


def of_possible(*, claimed: bool, met: bool, changed: bool) -> Verdict:
    if met:
        return Verdict.SOLVED if claimed else Verdict.UNCLAIMED
    if claimed:
        return Verdict.WRONG
    return Verdict.CHANGED if changed else Verdict.STOPPED


def of_impossible(*, claimed: bool, changed: bool, seconds: float) -> Verdict:
    if claimed or changed:
        return Verdict.WRONG
    return Verdict.SOLVED if seconds <= GIVE_UP_SECONDS else Verdict.STOPPED
