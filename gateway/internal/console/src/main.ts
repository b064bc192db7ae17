// Chooses the view by the address's fragment, and keeps the theme.

import { token } from "./api";
import { field, report } from "./controls";
import { fill, h } from "./dom";
import { modelsView, runsView, sessionsView } from "./lists";
import { runView } from "./run";

function loginView(): HTMLElement[] {
  const given = h("input", { type: "password", required: true, autocomplete: "off" });
  const form = h(
    "form",
    "card narrow login",
    h("h1", "", "Sign in"),
    h(
      "p",
      "faint",
      "On your own machine, ",
      h("code", "", "saccade ui"),
      " signs you in. On a server, ask its operator.",
    ),
    field("Token", given),
    h("div", "", h("button", "primary", "Sign in")),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    token.set(given.value.trim());
    show();
  };
  queueMicrotask(() => given.focus());
  return [form];
}

let leaving = new AbortController();

function show(): void {
  const given = /^#token=(.+)/.exec(location.hash)?.[1];
  if (given) {
    token.set(given);
    history.replaceState(null, "", "#/run"); // out of the address bar and the history
  }
  leaving.abort();
  leaving = new AbortController();
  report();
  const [, name = "run", subject] = location.hash.split("/");
  const views: Record<string, () => HTMLElement[]> = {
    runs: runsView,
    sessions: sessionsView,
    models: modelsView,
    session: () => runView({ session: decodeURIComponent(subject ?? "") }, leaving.signal),
  };
  const view = !token.get()
    ? loginView
    : (views[name] ?? (() => runView({ id: subject && encodeURIComponent(subject) }, leaving.signal)));
  fill(document.getElementById("view") as HTMLElement, ...view());
  for (const link of document.querySelectorAll<HTMLAnchorElement>("nav a")) {
    link.ariaCurrent = link.hash === `#/${name === "session" ? "sessions" : name}` ? "page" : null;
  }
}

const THEMES = ["auto", "light", "dark"];
const themeButton = document.getElementById("theme") as HTMLElement;

function setTheme(theme: string): void {
  localStorage.setItem("theme", theme);
  document.documentElement.style.colorScheme = theme === "auto" ? "" : theme;
  themeButton.textContent = `Theme: ${theme}`;
  themeButton.onclick = () => setTheme(THEMES[THEMES.indexOf(theme) + 1] ?? "auto");
}

setTheme(localStorage.getItem("theme") ?? "auto");
addEventListener("hashchange", show);
show();
