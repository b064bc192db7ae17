// Whether the last capture still holds. The executor asks the browser whether it has worked out a style or a
// layout since. This looks at what can change without either: the DOM, scrolling, the focus, and what fields hold.

import { revision } from "../dom/activity";
import { focusedElement } from "../dom/tree";

interface Sight {
  fields: Element[];
  /** What clips the listed controls, and so may scroll them. */
  panels: Element[];
  state: unknown[];
}

let last: Sight | undefined;

function fieldState(field: Element): unknown[] {
  const { value, checked, indeterminate, validationMessage } = field as HTMLInputElement;
  const chosen = field instanceof HTMLSelectElement ? [...field.selectedOptions] : [];
  return [value, checked, indeterminate, validationMessage, field.matches(":user-invalid"), ...chosen];
}

function stateOf({ fields, panels }: Omit<Sight, "state">): unknown[] {
  const page = [revision(), location.href, innerWidth, innerHeight, scrollX, scrollY];
  const focus = [focusedElement(), document.hasFocus()];
  const scrolled = panels.flatMap((panel) => [panel.scrollLeft, panel.scrollTop]);
  return [...page, ...focus, ...scrolled, ...fields.flatMap(fieldState)];
}

/** Notes the page as a capture has just seen it. */
export function noteSight(roots: ParentNode[], panels: Element[]): void {
  const fields = roots.flatMap((root) => [...root.querySelectorAll("input, select, textarea")]);
  last = { fields, panels, state: stateOf({ fields, panels }) };
}

/** For when the script has learnt something that the last capture did not know. */
export function forgetSight(): void {
  last = undefined;
}

/** Has the browser catch up with styles and layout, so that its counts of them say what there was to do. */
export function layOut(): void {
  document.documentElement?.getBoundingClientRect();
}

export function looksTheSame(): boolean {
  layOut();
  // The compositor moves things without a word to the page.
  if (!last || document.getAnimations().some(({ playState }) => playState === "running")) return false;
  const [then, now] = [last.state, stateOf(last)];
  return then.length === now.length && then.every((each, i) => each === now[i]);
}
