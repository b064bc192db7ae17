// A session's page as it is now, with a badge on each element that a decider is offered. While no run is acting,
// a person can click a badge to act on its element.

import { call, Fault } from "./api";
import { attempt, button, sleep } from "./controls";
import { fill, h } from "./dom";
import type { Element } from "./types";

interface View {
  picture: string;
  observation: {
    url: string;
    elements: Element[];
    viewport?: { width: number; height: number };
    dialog?: { message: string };
  };
}

const PACE_MS = 300;

export class Live {
  private readonly address = h("span", "grow clip faint", "No page yet");
  private readonly picture = h("img", { alt: "The page", hidden: true });
  private readonly badges = h("div", { role: "group", ariaLabel: "The page's elements" });
  private readonly notice = h("p", "empty", "The page appears here, with a number on each thing that can be chosen.");
  private readonly prompt = h("form", { className: "row", hidden: true });
  private readonly shown = h("input", { type: "checkbox", checked: true, onchange: () => this.draw() });
  readonly element = h(
    "section",
    { className: "card live", ariaLabel: "Live page" },
    h("div", "row", this.address, h("label", "tick", this.shown, "Badges")),
    this.prompt,
    h("div", "screen", this.picture, this.badges),
    this.notice,
  );

  private session = "";
  private view?: View;
  private drawn = "";
  private usable = false;
  private chosen?: string;

  /** Says whether a person may act, and which element a question is about. */
  allow(usable: boolean, chosen?: string): void {
    [this.usable, this.chosen] = [usable, chosen];
    this.prompt.hidden ||= !usable;
    this.draw();
  }

  async watch(session: string, goal: string, signal: AbortSignal): Promise<void> {
    this.session = `sessions/${encodeURIComponent(session)}`;
    while (!signal.aborted) {
      const began = performance.now();
      try {
        if (!document.hidden) this.show(await call<View>(`${this.session}/view`, { goal }, signal));
      } catch (error) {
        const closed = error instanceof Fault && /SESSION_NOT_FOUND|BROWSER_NOT_RUNNING/.test(error.code);
        if (closed) return this.close();
        if (error instanceof Fault) this.address.textContent = error.message;
      }
      // A look takes its turn in the session, so a run is left most of the time.
      await sleep(Math.max(PACE_MS, 3 * (performance.now() - began)));
    }
  }

  private close(): void {
    this.element.classList.add("gone");
    this.address.textContent = "The session has closed";
    this.notice.textContent = "Its page is gone, and the steps are kept.";
    this.allow(false);
  }

  private show(view: View): void {
    const { url, dialog } = view.observation;
    if (view.picture && view.picture !== this.view?.picture)
      this.picture.src = `data:image/jpeg;base64,${view.picture}`;
    this.picture.hidden = !this.picture.src;
    this.notice.hidden = Boolean(this.picture.src) && !dialog;
    this.notice.textContent = dialog ? `A dialog is open: ${dialog.message}` : "";
    [this.address.textContent, this.view] = [url, view];
    this.draw();
  }

  /** Draws only what has changed, so that a badge keeps the focus. */
  private draw(): void {
    const { elements = [], viewport } = this.view?.observation ?? {};
    const wanted = JSON.stringify([
      elements.map(({ ref, box }) => [ref, box]),
      this.usable,
      this.chosen,
      this.shown.checked,
    ]);
    if (wanted === this.drawn || !viewport) return;
    this.drawn = wanted;
    const badges = elements.map((element) => {
      const { x = 0, y = 0, width = 0, height = 0 } = element.box;
      const [number, title] = [element.ref.slice(1), `${element.role} ${element.name ?? ""}`];
      const badge = button(
        "",
        async () => this.use(element),
        `badge ${element.ref === this.chosen ? "chosen" : ""} ${x < 30 ? "edge" : ""}`,
      );
      Object.assign(badge, { title, ariaLabel: `Badge ${number}: ${title}`, disabled: !this.usable });
      const [across, down] = [
        (px: number) => `${(100 * px) / viewport.width}%`,
        (px: number) => `${(100 * px) / viewport.height}%`,
      ];
      Object.assign(badge.style, { left: across(x), top: down(y), width: across(width), height: down(height) });
      return fill(badge, h("span", "", number));
    });
    fill(this.badges, ...(this.shown.checked ? badges : []));
  }

  private async use(element: Element): Promise<void> {
    const target = `@${element.ref}`;
    if (!element.editable) return this.act({ click: { target } });
    const text = h("input", { type: element.inputType === "password" ? "password" : "text", autocomplete: "off" });
    text.ariaLabel = text.placeholder = `Text for ${element.name || "the field"}`;
    fill(this.prompt, h("span", "grow", text), h("button", "", "Fill")).hidden = false;
    this.prompt.onsubmit = (event) => {
      event.preventDefault();
      fill(this.prompt).hidden = true;
      attempt(() => this.act({ fill: { target, text: text.value } }));
    };
    text.focus();
  }

  private async act(action: object): Promise<void> {
    const { receipt } = await call<{ receipt: { detail: string } }>(`${this.session}/act`, { action });
    if (receipt.detail) throw new Error(receipt.detail);
  }
}
