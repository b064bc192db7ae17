// What a control means apart from its name and its row: its picture, and the question that it answers.

import { layerAround } from "../read/areas";
import { ligatureOf, picturesIn } from "../see/glyphs";
import { unpressedLines } from "../see/lines";
import { showsChoice } from "../see/naming";
import { isTitled } from "../see/title";
import { memo } from "./memo";
import { isField } from "./name";
import { expandedOf, tickOf } from "./role";
import { hasWords } from "./strings";

/** The emoji and the icon font's pictures that were left out of its name, unless they only show its state. */
export function pictureOn(control: Element, name: string): string {
  const text = control.textContent ?? "";
  if (text === name || text.length > 400 || isField(control) || isTitled(control)) return "";
  const parts = /[a-z]{2}/.test(text) ? [control, ...control.querySelectorAll("i, span, mat-icon, md-icon")] : [];
  const picture = picturesIn(text) + parts.map(ligatureOf).join("");
  const stateful = () => tickOf(control) !== undefined || expandedOf(control) !== undefined || showsChoice(control);
  return picture && !stateful() ? picture : "";
}

const questionIn = memo((dialog: Element): string[] => {
  const answers = [...dialog.querySelectorAll("button, [role=button]")].filter((each) =>
    hasWords(each.textContent ?? ""),
  );
  const lines = answers.length > 1 && answers.length <= 4 ? unpressedLines(dialog) : [];
  const asksOnly = lines.length <= 4 && !dialog.querySelector("input:not([type=hidden]), select, textarea");
  return asksOnly ? lines.map(({ text }) => text) : [];
});

/** The lines of the dialog around a control, if all that the dialog does is ask a question. */
export function questionAround(control: Element): string[] {
  const layer = layerAround(control);
  return layer?.kind === "dialog" ? questionIn(layer.element) : [];
}
