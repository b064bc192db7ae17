// Finds the control that reveals an element of a closed menu, tab or section.

import { placeOf, rectOf, styleOf, visible } from "../dom/layout";
import { memo } from "../dom/memo";
import { expandedOf, explicitRole, isToggle } from "../dom/role";
import { matching, sheetFacts } from "../dom/sheets";
import { closest, parentOf, referenced, within } from "../dom/tree";
import { listensToHover } from "./clickable";

export interface Revealer {
  control: Element;
  onHover: boolean;
}

const POINTERS = ["aria-controls", "aria-owns", "popovertarget", "commandfor", "data-target", "data-bs-target", "href"];
const FOLDING = /menu|drop|collaps|accordion|fold|panel|popover|flyout|submenu|sublist|expand/i;

const shownOnHover = memo((root: Document) => matching(sheetFacts(root).hover.map((rule) => rule.shown)));

/** Whether this element is where the hiding starts, and not just inside something hidden. */
function hides(element: Element): boolean {
  const style = styleOf(element);
  const parent = parentOf(element);
  if (style.display === "none" || element.hasAttribute("hidden")) return true;
  if (style.visibility !== "visible" && parent && styleOf(parent).visibility === "visible") return true;
  if (!element.checkVisibility() || placeOf(element).reachable) return false;
  const { left, top, right, bottom } = rectOf(element);
  return (
    style.opacity === "0" ||
    style.position !== "static" ||
    (style.overflow !== "visible" && (right <= left || bottom <= top))
  );
}

/** Returns a function that finds, among the controls, the one that reveals an element. */
export function revealers(controls: Element[]): (element: Element) => Revealer | undefined {
  const isControl = new Set(controls);
  const byTarget = new Map<string, Element>();
  const lastControlIn = new Map<Element, Element>();
  for (const control of controls) {
    for (const name of POINTERS) {
      const value = control.getAttribute(name);
      if (!value || (name === "href" && !value.startsWith("#"))) continue;
      for (const id of value.replaceAll("#", "").split(/\s+/)) if (!byTarget.has(id)) byTarget.set(id, control);
    }
    for (let each: Element | null = control, up = 0; each && up < 4; each = parentOf(each), up++)
      lastControlIn.set(each, control);
  }

  const pointedAt = (panel: Element): Element | undefined => {
    const id = panel.getAttribute("id");
    const label = referenced(panel, "aria-labelledby").find((each) => isControl.has(each));
    return [id ? byTarget.get(id) : undefined, label].find((control) => control && !within(control, panel));
  };

  const beside = (panel: Element): Element | undefined => {
    const parent = parentOf(panel);
    const marks = `${panel.getAttribute("class")} ${panel.getAttribute("id")} ${explicitRole(panel)} ${parent?.getAttribute("class")}`;
    const folds = FOLDING.test(marks) || panel.matches("ul, ol, nav, menu") || shownOnHover(document).has(panel);
    let nearest: Element | undefined;
    for (
      let sibling = panel.previousElementSibling, n = 0;
      sibling && n < 3;
      sibling = sibling.previousElementSibling, n++
    ) {
      const control =
        sibling instanceof HTMLLabelElement && sibling.control ? sibling.control : lastControlIn.get(sibling);
      if (control && (expandedOf(control) === false || control.hasAttribute("aria-haspopup"))) return control;
      if (n === 0 && control && (isToggle(control) || !control.matches("input, select, textarea"))) nearest = control;
    }
    if (parent && isControl.has(parent) && (folds || expandedOf(parent) === false)) return nearest ?? parent;
    // A link that leads away cannot be what opens the panel, unless hovering does it.
    const leaves = nearest?.matches("a[href]:not([href^='#'], [href^=javascript])") && !opensOnHover(panel, nearest);
    return folds && !leaves ? nearest : undefined;
  };

  const opensOnHover = (panel: Element, control: Element): boolean => {
    const parent = parentOf(panel);
    if (shownOnHover(document).has(panel)) return true;
    const hovers = listensToHover(control) || (parent !== null && listensToHover(parent));
    return hovers && expandedOf(control) === undefined && explicitRole(control) !== "tab";
  };

  const above = memo((element: Element): Revealer | undefined => {
    const parent = parentOf(element);
    if (!parent || element === document.body) return undefined;
    if (parent.matches("details:not([open])") && element.localName !== "summary") {
      const summary = parent.querySelector(":scope > summary");
      if (summary) return { control: summary, onHover: false };
    }
    const named = visible(element) ? undefined : pointedAt(element);
    const strong = named && (hides(element) || expandedOf(named) === false);
    const control = strong ? named : hides(element) ? beside(element) : undefined;
    if (control) return { control, onHover: opensOnHover(element, control) };
    // A row's own buttons, shown while the row is hovered.
    const row =
      hides(element) && shownOnHover(document).has(element)
        ? closest(parent, (each) => isControl.has(each))
        : undefined;
    if (row) return { control: row, onHover: true };
    return placeOf(parent).reachable ? undefined : above(parent);
  });
  return above;
}
