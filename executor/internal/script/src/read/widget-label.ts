// The label of a widget that a script has built in a control's place, and has not tied to the label.

import { placeOf, rectOf, rendered } from "../dom/layout";
import { isField, nameOf, spokenText } from "../dom/name";
import { explicitRole } from "../dom/role";
import { fold } from "../dom/strings";

const DEEPEST = 7;

/** Whether a control has no name, or is a drop-down that is named only by the value that it shows. */
export function lacksLabel(element: Element, name: string): boolean {
  if (!name) return isField(element);
  const dropsDown = explicitRole(element) === "combobox" || element.getAttribute("aria-haspopup") === "listbox";
  return (
    dropsDown &&
    !(element instanceof HTMLInputElement) &&
    [spokenText(element), fold(element.textContent ?? "")].some((shown) => shown.includes(name))
  );
}

/** Whether a native control is kept only to hold the value of the widget that stands for it. */
function retired(control: Element): boolean {
  const { left, right } = rectOf(control);
  return !placeOf(control).reachable || right - left <= 1;
}

/** The name of the select that the widget replaces, or else the one free label of its row of the form. */
export function widgetLabel(widget: Element): string {
  for (let box: Element | null = widget, up = 0; box && up < DEEPEST; box = box.parentElement, up++) {
    if (box.matches("form, fieldset, table, body")) break;
    const labels = [...box.querySelectorAll("label")].filter(rendered);
    const [label] = labels;
    if (label) {
      const precedes = label.compareDocumentPosition(widget) & Node.DOCUMENT_POSITION_FOLLOWING;
      const free = labels.length === 1 && precedes && (!label.control || retired(label.control));
      return free ? spokenText(label).replace(/\s*[:：]$/, "") : "";
    }
    const before = box.previousElementSibling;
    if (before instanceof HTMLSelectElement && retired(before) && nameOf(before)) return nameOf(before);
  }
  return "";
}
