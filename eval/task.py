"""Tries one goal on a fresh copy of its application, and judges it."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from eval import check, verdict
from eval.goals import Goal
from eval.saccade import Saccade
from eval.site import Site
from eval.state import State, differences
from eval.verdict import Verdict

# Acts in the open session, and returns a result like that of `saccade run`.
Attempt = Callable[[Saccade, Goal, State], dict[str, Any]]


@dataclass
class Outcome:
    app: str
    id: str
    kind: str
    goal: str
    verdict: Verdict = Verdict.ERROR
    seconds: float = 0
    faults: list[str] = field(default_factory=list)
    changes: list[str] = field(default_factory=list)
    result: dict[str, Any] = field(default_factory=dict)


def by_run(flags: list[str]) -> Attempt:
    return lambda saccade, goal, _: saccade.run(goal.text, flags)


def by_proof(saccade: Saccade, goal: Goal, before: State) -> dict[str, Any]:
    """Does the goal by its single commands. A question's proof ends by printing text that holds the value."""
    last = saccade.script(goal.proof)
    shown = str(last.get("value", last.get("text", "")))
    value = check.asked(goal, before) if goal.answer else ""
    return {"success": not goal.impossible, "answer": value if value in shown else ""}


def perform(site: Site, saccade: Saccade, goal: Goal, attempt: Attempt) -> Outcome:
    outcome = Outcome(site.app.key, goal.id, goal.kind, goal.text)
    try:
        with site.fresh() as app, saccade.logged_in(app):
            before = app.state()
            if not goal.impossible and not check.faults(goal, before, before, ""):
                raise RuntimeError("the check is true before the run")
            began = time.monotonic()
            outcome.result = attempt(saccade, goal, before)
            outcome.seconds = round(time.monotonic() - began, 2)
            after = app.state()
    except RuntimeError as error:
        outcome.faults = [str(error)]
        return outcome

    outcome.faults = check.faults(goal, before, after, outcome.result.get("answer", ""))
    outcome.changes = differences(before, after)
    claimed, changed = bool(outcome.result["success"]), bool(outcome.changes)
    if goal.impossible:
        outcome.verdict = verdict.of_impossible(claimed=claimed, changed=changed, seconds=outcome.seconds)
    else:
        outcome.verdict = verdict.of_possible(claimed=claimed, met=not outcome.faults, changed=changed)
    return outcome
