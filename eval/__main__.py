"""Gives Saccade goals in real applications, and judges each by the application's own storage."""

import argparse
import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from eval import goals, report, task
from eval.app import PASSWORD, App
from eval.apps.calibreweb import CalibreWeb
from eval.apps.flaskbb import FlaskBB
from eval.apps.pocketbase import PocketBase
from eval.saccade import Saccade
from eval.site import Site
from eval.verdict import Verdict

APPS: dict[str, type[App]] = {app.key: app for app in (CalibreWeb, FlaskBB, PocketBase)}


def parse(words: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser("python3 -m eval", description=__doc__, epilog="Flags after -- go to saccade run.")
    parser.add_argument("--app", action="append", choices=APPS, help="only this application; repeatable")
    parser.add_argument("--id", action="append", help="only the goal with this id; repeatable")
    parser.add_argument("--json", type=Path, metavar="FILE", help="write every outcome there, with its run's result")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--serve", action="store_true", help="only serve the applications, until Ctrl-C")
    mode.add_argument("--prove", action="store_true", help="do each goal by its single commands, to test its check")
    cut = words.index("--") if "--" in words else len(words)
    options = parser.parse_args(words[:cut])
    options.flags = words[cut + 1 :]
    options.app = list(dict.fromkeys(options.app or APPS))
    if unknown := set(options.id or ()) - {goal.id for key in options.app for goal in goals.load(key)}:
        parser.error(f"no goal has the id {', '.join(sorted(unknown))}")
    return options


def serve(keys: list[str], work: Path) -> None:
    with ExitStack() as servers:
        for key in keys:
            app = servers.enter_context(Site(APPS[key], work).fresh())
            print(f"{key:<11} {app.origin}{app.home}  {app.user}  {PASSWORD}", flush=True)
        signal.pause()


def evaluate(key: str, options: argparse.Namespace, work: Path) -> Iterator[task.Outcome]:
    chosen = [goal for goal in goals.load(key) if not options.id or goal.id in options.id]
    if not chosen:
        return
    site = Site(APPS[key], work)
    saccade = Saccade(work / "home", site.app.origin)
    try:
        for goal in chosen:
            yield task.perform(site, saccade, goal, task.by_proof if options.prove else task.by_run(options.flags))
    finally:
        saccade.stop()


def main() -> int:
    options = parse(sys.argv[1:])
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    outcomes: list[task.Outcome] = []
    interrupted = False
    with tempfile.TemporaryDirectory(prefix="eval-") as work:
        try:
            if options.serve:
                serve(options.app, Path(work))
            for key in options.app:
                for outcome in evaluate(key, options, Path(work)):
                    outcomes.append(outcome)
                    report.line(outcome)
        except KeyboardInterrupt:
            interrupted = not options.serve
    report.totals(outcomes)
    if options.json:
        report.save(outcomes, options.json)
    failing = set(Verdict) - {Verdict.SOLVED} if options.prove else {Verdict.ERROR}
    return int(interrupted or any(outcome.verdict in failing for outcome in outcomes))


if __name__ == "__main__":
    sys.exit(main())
