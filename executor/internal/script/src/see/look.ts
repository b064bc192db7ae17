// What a control is drawn as, where its markup is silent. The capture and the guard both ask here.

import { rendered } from "../dom/layout";
import { memo } from "../dom/memo";
import { controlRole, explicitRole } from "../dom/role";
import { drawnDropdown, entriesOf, isMarkedEntry, suggestingField } from "./dropdown";
import { amongPeers } from "./peers";
import { drawnToggle } from "./toggle";

/** A box's state: half ticked is "mixed", and "unknown" is for one whose looks do not tell. */
export type Tick = boolean | "mixed" | "unknown";

export interface Look {
  role?: string;
  tick?: Tick;
  selected?: boolean;
  expanded?: boolean;
  /** The part of a toggle that shows its state. */
  face?: Element;
  /** The list that a dropdown opens, if that is in the page. */
  list?: Element;
}

const PLAIN: Look = {};
const owners = new WeakMap<Element, Element>();

/** Has the entries of a dropdown's list count as its options, and returns them. */
export function adoptOptions(list: Element, dropdown: Element): Element[] {
  const found = entriesOf(list);
  for (const entry of found) owners.set(entry, dropdown);
  return found;
}

export function ownerOfOption(option: Element): Element | undefined {
  return owners.get(option);
}

export const lookOf = memo((element: Element): Look => {
  const [stated, role] = [explicitRole(element), controlRole(element)];
  if (owners.has(element) && !stated) return { role: role ? undefined : "option", selected: isMarkedEntry(element) };
  if (!/^(|button|link|textbox|searchbox)$/.test(role) || (stated && stated !== "button") || !rendered(element))
    return PLAIN;
  if (element.localName === "input") return suggestingField(element) ?? PLAIN;
  if (role.endsWith("box") || element.matches("summary, body, html, canvas, svg *, [aria-pressed], [aria-checked]"))
    return PLAIN;
  if (element.matches("a[href]:not([href='#'], [href^=javascript])")) return amongPeers(element) ?? PLAIN;
  return drawnToggle(element) ?? drawnDropdown(element) ?? amongPeers(element) ?? PLAIN;
});

/** The role that a person would give it; "" for what is only something to press, or no control. */
export function seenRole(element: Element): string {
  return lookOf(element).role ?? controlRole(element);
}
