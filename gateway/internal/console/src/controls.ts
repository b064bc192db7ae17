// Controls that several views have.

import { type Child, h } from "./dom";

const problem = document.getElementById("problem") as HTMLElement;

export function report(error?: unknown): void {
  if (error instanceof DOMException && error.name === "AbortError") return;
  problem.hidden = error === undefined;
  problem.textContent = error instanceof Error ? error.message : "";
}

/** Runs what a person asked for, and shows why it failed. */
export function attempt(work: () => Promise<unknown>): void {
  report();
  work().catch(report);
}

export function button(label: string, work: () => Promise<unknown>, className = ""): HTMLButtonElement {
  return h("button", { type: "button", className, onclick: () => attempt(work) }, label);
}

export function field(label: string, input: HTMLInputElement, className = ""): HTMLElement {
  return h("label", `field ${className}`, label, input);
}

/** `main` is the column that takes the room left over. */
export function table(headings: string[], main: number, rows: Child[][]): HTMLElement {
  const head = h("tr", "", ...headings.map((heading) => h("th", "", heading)));
  const body = rows.map((cells) => h("tr", "", ...cells.map((cell, i) => h("td", i === main ? "main" : "", cell))));
  return h("table", "", h("thead", "", head), h("tbody", "", ...body));
}

export function page(title: string, about: string, ...content: Child[]): HTMLElement {
  return h("section", "card narrow", h("h1", "", title), h("p", "faint", about), ...content);
}

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
