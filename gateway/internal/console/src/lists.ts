// The views that list things: past runs, sessions and models.

import { call } from "./api";
import { button, page, report, table } from "./controls";
import { type Child, chip, duration, fill, h } from "./dom";
import { plain, type Run, standing } from "./types";

function when(time?: string): string {
  return time ? new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }) : "";
}

export function runsView(): HTMLElement[] {
  const [list, rows] = [h("div"), [] as Child[][]];
  async function load(pageToken: string): Promise<void> {
    const { runs, nextPageToken } = await call<{ runs: Run[]; nextPageToken: string }>(
      `runs?pageSize=50&pageToken=${pageToken}`,
    );
    for (const run of runs) {
      const took = run.startTime && run.endTime && duration(Date.parse(run.endTime) - Date.parse(run.startTime));
      rows.push([
        chip(...standing(run)),
        h("a", { href: `#/run/${run.id}` }, run.goal || "(no goal)"),
        String(run.steps),
        took,
        when(run.startTime),
      ]);
    }
    const shown = rows.length
      ? table(["Result", "Goal", "Steps", "Time", "Started"], 1, rows)
      : h("p", "empty", "No runs yet.");
    fill(list, shown, nextPageToken !== "" && button("Older runs", () => load(nextPageToken)));
  }
  load("").catch(report);
  return [
    page("Past runs", "From here, the command line and agents. Open one to see its steps, or to steer it.", list),
  ];
}

interface Session {
  name: string;
  open: boolean;
  ephemeral: boolean;
  url: string;
  useTime?: string;
}

export function sessionsView(): HTMLElement[] {
  const list = h("div");
  async function load(): Promise<void> {
    const { sessions } = await call<{ sessions: Session[] }>("sessions?pageSize=1000");
    const rows = sessions.map(({ name, open, ephemeral, url, useTime }) => [
      h("a", { href: `#/session/${encodeURIComponent(name)}` }, name),
      open ? chip(ephemeral ? "open, private" : "open", "good") : chip("stored"),
      url,
      when(useTime),
      open && button("Close", () => call(`sessions/${encodeURIComponent(name)}/close`, {}).then(load), "quiet"),
    ]);
    fill(
      list,
      rows.length ? table(["Session", "State", "Page", "Last used", ""], 2, rows) : h("p", "empty", "No sessions."),
    );
  }
  load().catch(report);
  return [
    page("Sessions", "Open one to watch its page, or to run a goal in it. Closing keeps a profile's logins.", list),
  ];
}

const PARTS = {
  systemone: ["System One", "Decides what the built-in decider cannot, with probabilities"],
  chat: ["Chat model", "Decides the rest"],
  text: ["Text model", "Writes text, and extracts data"],
  vision: ["Vision model", "Finds a point in a canvas"],
  browser: ["Browser", "Starts, and shows a page"],
};

interface Finding {
  health: string;
  detail: string;
  hint: string;
  latency?: string;
}

export function modelsView(): HTMLElement[] {
  const rows = Object.entries(PARTS).map(([part, [name, job]]) => {
    const [state, said] = [h("span", { role: "status" }, chip("not tested")), h("span", "faint", job)];
    const test = async () => {
      fill(state, chip("testing", "busy"));
      const answer = call<{ findings: Finding[] }>("doctor", { part }).finally(() => fill(state, chip("not tested")));
      for (const { health, detail, hint, latency } of (await answer).findings) {
        const took = latency ? `, ${duration(1000 * Number.parseFloat(latency))}` : "";
        fill(state, chip(plain(health) + took, { HEALTH_OK: "good", HEALTH_FAILED: "bad" }[health]));
        fill(said, [detail, hint].filter(Boolean).join(". "));
      }
    };
    return [h("strong", "", name), state, said, Object.assign(button("Test", test), { ariaLabel: `Test ${name}` })];
  });
  return [
    page(
      "Models",
      "The built-in decider needs none of them. A test sends one tiny request.",
      table(["Part", "State", "Detail", ""], 2, rows),
    ),
  ];
}
