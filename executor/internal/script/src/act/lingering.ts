// Whether a field has to keep the focus, because leaving it would close what the next step needs.

import { activity, type Stir } from "../dom/activity";
import { area, floats, overlap, rectOf, visible } from "../dom/layout";
import { isPage } from "../dom/name";
import { controlRole, takesText } from "../dom/role";
import { hasWords } from "../dom/strings";
import { closest, parentOf, within } from "../dom/tree";
import type { Entry } from "./entry";

/** How far from its field a list of suggestions begins, and how tall an inline editor is, in pixels. */
const NEAR = 48;
const TALLEST_EDITOR = 160;
const SUGGESTS = "[aria-autocomplete]:not([aria-autocomplete=none]), [aria-expanded=true]";
const PICKABLE = "li, [role=option], a[href], button";

/** What the last action that was no edit has brought onto the page. */
let summoned = new Map<Element, Stir>();

export function noteSummoned(): void {
  summoned = activity.stirred;
}

/** Whether a press has just brought up the field by itself, to edit one value. */
function isInlineEditor({ field, focused }: Entry): boolean {
  for (let box: Element | null = field; box && !isPage(box); box = parentOf(box)) {
    const fields = [...box.querySelectorAll("input, textarea")].filter((each) => takesText(each) && visible(each));
    const { top, bottom } = rectOf(box);
    if (fields.length > 1 || (!focused && box !== field && bottom - top > TALLEST_EDITOR)) return false;
    if (summoned.has(box)) return true;
  }
  return false;
}

/** Whether the focus or the text has brought up something to pick beside the field. */
function offersChoice({ field, spread }: Entry): boolean {
  const own = rectOf(field);
  const around = { left: own.left - NEAR, right: own.right + NEAR, top: own.top - NEAR, bottom: own.bottom + NEAR };
  const layerOf = (element: Element) => closest(element, (each) => floats(each) && !within(field, each));
  return [...activity.stirred].some(([element, how]) => {
    if (!element.isConnected || within(field, element) || spread?.kin.some((each) => within(each, element)))
      return false;
    // A label that floats over its field is no offer.
    if (!overlap(rectOf(element), around) || area(overlap(rectOf(element), own)) > area(rectOf(element)) / 4)
      return false;
    if (
      !visible(element) ||
      !hasWords(element.textContent ?? "") ||
      element.closest("label, [role=alert], [role=status]")
    )
      return false;
    return how === "added" || layerOf(element) !== undefined || element.querySelector(PICKABLE) !== null;
  });
}

export function mustKeepFocus(entry: Entry): boolean {
  const { field } = entry;
  const suggests =
    controlRole(field) === "combobox" || field.matches(SUGGESTS) || field.closest("[role=combobox]") !== null;
  return suggests || isInlineEditor(entry) || offersChoice(entry);
}
