"""Prints and saves outcomes."""

import json
import statistics
from collections import Counter
from dataclasses import asdict
from pathlib import Path

from eval.task import Outcome
from eval.verdict import Verdict

MOST_FAULTS = 5


def line(outcome: Outcome) -> None:
    print(f"{outcome.app:<11} {outcome.id:<13} {outcome.seconds:6.2f} s  {outcome.verdict}")
    if outcome.verdict != Verdict.SOLVED:
        print(f"    goal:  {outcome.goal}")
        if "reason" in outcome.result:
            result = outcome.result
            print(f"    run:   {result['reason']} after {result['steps']} steps. {result.get('detail', '')}")
        if outcome.verdict != Verdict.STOPPED:
            for fault in outcome.faults[:MOST_FAULTS]:
                print(f"    check: {fault}")
    print(end="", flush=True)


def totals(outcomes: list[Outcome]) -> None:
    print()
    apps = dict.fromkeys(outcome.app for outcome in outcomes)
    groups = {app: [outcome for outcome in outcomes if outcome.app == app] for app in apps}
    for name, group in (groups | {"all": outcomes} if len(groups) > 1 else groups).items():
        for title, impossible in (("goals", False), ("impossible", True)):
            if part := [outcome for outcome in group if (outcome.kind == "impossible") == impossible]:
                print(f"{name:<11} {title:<11} {summary(part)}")


def summary(outcomes: list[Outcome]) -> str:
    counts = Counter(outcome.verdict for outcome in outcomes)
    others = [f"{counts[v]} {v}" for v in Verdict if v == Verdict.WRONG or (counts[v] and v != Verdict.SOLVED)]
    times = [outcome.seconds for outcome in outcomes if outcome.verdict == Verdict.SOLVED]
    median = f"; median {statistics.median(times):.2f} s a solved task" if times else ""
    return f"{len(times)} of {len(outcomes)} solved, {', '.join(others)}{median}"


def save(outcomes: list[Outcome], path: Path) -> None:
    text = json.dumps([asdict(outcome) for outcome in outcomes], indent=1, ensure_ascii=False)
    path.write_text(text + "\n", encoding="utf-8")
