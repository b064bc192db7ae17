// Fields that carry on from one another: a rebuilt one's successor, and the boxes of a code.

import { lastNameOf } from "../dom/identity";
import { visible } from "../dom/layout";
import { nameOf } from "../dom/name";
import { heirOf } from "../dom/redrawn";
import { isToggle, takesText } from "../dom/role";
import { allRoots, focusedElement, parentOf } from "../dom/tree";
import { showsChoice } from "../see/naming";

/** The widest box, in multiples of its height, that is taken to be for one character. */
const BOX_SHAPE = 2.5;

/** The control that the page has put in the place of one that it removed, if that is beyond doubt. */
function successorOf(original: Element): Element | undefined {
  const alike = (other: Element, attribute: string) =>
    other.getAttribute(attribute) === original.getAttribute(attribute);
  const kin = allRoots()
    .flatMap((root) => [...root.querySelectorAll(CSS.escape(original.localName))])
    .filter((other) => alike(other, "role") && (!isToggle(original) || alike(other, "value")));
  for (const attribute of ["id", "name", "aria-label", "placeholder"]) {
    const found = original.getAttribute(attribute) ? kin.filter((other) => alike(other, attribute)) : [];
    if (found.length === 1) return found[0];
  }
  const name = nameOf(original);
  const namesakes = name ? kin.filter((other) => nameOf(other) === name) : [];
  return namesakes.length === 1 ? namesakes[0] : undefined;
}

/** The control of the same name that was drawn in the place of one that has only its looks to go by. */
function standInFor(original: Element): Element | undefined {
  const heir = heirOf(original, true)?.element;
  const name = lastNameOf(original);
  return heir && (nameOf(heir) === name || showsChoice(heir)) ? heir : undefined;
}

/** The control as it is now: itself, or its successor. */
export function living(original: Element): Element {
  if (original.isConnected) return original;
  const focus = focusedElement();
  return (
    standInFor(original) ??
    successorOf(original) ??
    (focus && takesText(original) && takesText(focus) ? focus : original)
  );
}

function isBox(field: Element): field is HTMLInputElement {
  if (!(field instanceof HTMLInputElement) || !/^(text|tel|number|password)$/.test(field.type)) return false;
  // One that takes a pasted code has room for all of it.
  const roomy = field.maxLength < 0 || field.autocomplete === "one-time-code";
  return field.maxLength === 1 || (roomy && field.offsetWidth <= BOX_SHAPE * field.offsetHeight);
}

/** This box and those after it, if it is one of a row that takes a code a character to a box. */
export function codeBoxes(field: Element): HTMLInputElement[] {
  if (!isBox(field)) return [];
  for (let group = parentOf(field), up = 0; group && up < 3; group = parentOf(group), up++) {
    const boxes = [...group.querySelectorAll("input")].filter((each) => isBox(each) && visible(each));
    const { top } = field.getBoundingClientRect();
    const row = boxes.filter((box) => Math.abs(box.getBoundingClientRect().top - top) < field.offsetHeight / 2);
    if (row.length >= 4) return row.slice(row.indexOf(field));
  }
  return [];
}

/** Whether typing that began in one field is meant to go on in another, to which the page moved the focus. */
export function carriesOn(from: Element, to: Element): boolean {
  if (!from.isConnected) return takesText(to) && successorOf(from) === to;
  if (!(from instanceof HTMLInputElement && to instanceof HTMLInputElement) || to.form !== from.form) return false;
  if (from.value.length === 1 && codeBoxes(from)[1] === to) return true;
  return from.maxLength > 0 && from.value.length >= from.maxLength && to.maxLength > 0 && to.value === "";
}
