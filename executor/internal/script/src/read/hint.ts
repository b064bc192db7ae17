// Further words about a control: its tooltip, what its icon is called, its format and its description.

import { labelsOf } from "../dom/labels";
import { rendered } from "../dom/layout";
import { isField, spokenText } from "../dom/name";
import { isToggle } from "../dom/role";
import { attribute, cut, fold, hasWords } from "../dom/strings";
import { referenced } from "../dom/tree";
import { iconHint } from "../see/icon";
import { labelIn } from "../see/label";
import { marksOf } from "../see/marks";
import { FORMAT, labelOf, namedByIcon, TOOLTIPS } from "../see/naming";

/** A form such as DD/MM/YYYY that a field's placeholder, or the text beside it, asks for. */
export function formatOf(field: Element): string {
  const notes: Node[] = referenced(field, "aria-describedby");
  const next = field.nextElementSibling;
  if (next && next.childElementCount === 0 && next.localName !== "label") notes.push(next);
  if (field.nextSibling?.nodeType === Node.TEXT_NODE) notes.push(field.nextSibling);
  const said = [attribute(field, "placeholder"), ...notes.map((note) => note.textContent?.slice(0, 200))];
  return FORMAT.exec(said.join("\n"))?.[0] ?? "";
}

/** The smaller words under a control's label, or under the control itself. */
export function descriptionOf(control: Element, name: string): string {
  const tied = labelsOf(control)[0];
  const beside = [
    tied?.nextElementSibling,
    control.nextElementSibling,
    tied?.contains(control) ? null : control.parentElement?.nextElementSibling,
  ];
  const isNote = (each: Element | null | undefined) =>
    each &&
    (each.localName === "small" || /\b(desc|description|help|helper|hint|form-text)\b/.test(marksOf(each))) &&
    !each.querySelector("input, select, textarea");
  const notes = referenced(control, "aria-describedby").filter(
    (note) => rendered(note) && !note.matches("[role=alert], [class*=rror]"),
  );
  const note = notes[0] ?? beside.find(isNote);
  const text =
    (tied ? labelIn(tied) : labelOf(control)).description ?? (note && rendered(note) ? spokenText(note) : "");
  return text === name ? "" : cut(text, 200);
}

export function hintOf(element: Element, name: string): string {
  const tooltip = TOOLTIPS.slice(0, 2)
    .map((each) => attribute(element, each))
    .find(Boolean);
  const hints = [tooltip === name ? "" : (tooltip ?? "")];
  if (isField(element) || isToggle(element)) {
    if (name && name === attribute(element, "placeholder")) hints.push(labelOf(element).text);
    if (isField(element) && formatOf(element) !== attribute(element, "placeholder")) hints.push(formatOf(element));
    hints.push(attribute(element, "name") || attribute(element, "id"));
    if (!name && element.matches("[type=radio]")) hints.push(attribute(element, "value"));
  } else if (!hasWords(name) || namedByIcon(element)) hints.push(iconHint(element));
  // A label may hide the words that a person sees on the control.
  else if (element.hasAttribute("aria-label") && !name.includes(spokenText(element))) hints.push(spokenText(element));
  return cut(fold(hints.join(" ")), 100);
}
