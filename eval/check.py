"""A goal's check: the storage is as it was, but for what the goal asks."""

import re
from dataclasses import replace

from eval.goals import Goal
from eval.state import State, differences

# Room for a short sentence around the value, and not for a page that happens to hold it.
ANSWER_MARGIN = 80


def faults(goal: Goal, before: State, after: State, answer: str) -> list[str]:
    """Says why the goal is not met. The check is true if there is nothing to say."""
    wanted = dict(before)
    found = []
    for label in goal.delete:
        del wanted[find(before, label)]
    for label, fields in goal.change.items():
        key = find(before, label)
        wanted[key] = replace(before[key], fields=before[key].fields | fields)
    for table, fields in goal.create.items():
        if new := next((key for key in after if key not in before and key[0] == table), None):
            wanted[new] = replace(after[new], fields=after[new].fields | fields)
        else:
            found.append(f"nothing is new in {table}")
    if goal.answer and not states(answer, value := asked(goal, before)):
        found.append(f"the answer is {answer!r}, not {value!r}")
    return found + differences(wanted, after)


def asked(goal: Goal, state: State) -> str:
    label, field = goal.answer
    return str(state[find(state, label)].fields[field])


def states(answer: str, value: str) -> bool:
    whole = rf"(?<!\w)(?<!\w[.@-]){re.escape(value)}(?![.@-]?\w)"
    return len(answer) <= len(value) + ANSWER_MARGIN and bool(re.search(whole, answer, re.IGNORECASE | re.ASCII))


def find(state: State, label: str) -> tuple[str, object]:
    keys = [key for key, record in state.items() if record.label == label]
    if len(keys) != 1:
        raise LookupError(f"{len(keys)} records are called {label}")
    return keys[0]
