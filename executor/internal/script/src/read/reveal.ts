// Finds the control that reveals an element of a closed menu, tab or section.

import { placeOf, rectOf, styleOf, visible } from "../dom/layout";
import { memo } from "../dom/memo";
import { isField } from "../dom/name";
import { controlRole, expandedOf, explicitRole } from "../dom/role";
import { sheetFacts, shownOnHover } from "../dom/sheets";
import { closest, is, parentOf, referenced, within } from "../dom/tree";
import { listensToHover, listensToPress } from "./clickable";

export interface Revealer {
  control: Element;
  onHover: boolean;
}

const POINTERS = /^(aria-controls|aria-owns|popovertarget|commandfor|href|onclick|data-.*)$/;
const FOLDING = /menu|drop|collaps|accordion|fold|panel|popover|popup|flyout|submenu|sublist|expand/i;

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

/** The ids that a control's attributes mention. */
function idsNamedBy(control: Element): string[] {
  return control.getAttributeNames().flatMap((name) => {
    const value = POINTERS.test(name) ? (control.getAttribute(name) ?? "") : "";
    if (name === "href") return /^#./.test(value) ? value.slice(1) : [];
    // Only a stated relation makes a button that sends its form the opener of anything.
    if (!value || (submits(control) && !name.startsWith("aria-"))) return [];
    if (name === "onclick") return value.match(/(?<=["']#?)[a-z][\w-]*(?=["'])/gi) ?? [];
    return name.startsWith("data-")
      ? (/^#?([a-z][\w-]*)$/i.exec(value)?.[1] ?? [])
      : value.trim().split(/\s+/).filter(Boolean);
  });
}

function submits(control: Element): boolean {
  const button = control as HTMLButtonElement;
  return button.type === "submit" && Boolean(button.form) && expandedOf(control) === undefined;
}

/** The tab that stands at a panel's place in the list of tabs before it. */
function tabInOrder(panel: Element): Element | undefined {
  if (explicitRole(panel) !== "tabpanel") return undefined;
  const panels = [...(panel.parentElement?.querySelectorAll(":scope > [role=tabpanel]") ?? [])];
  const tabs = closest(panel.parentElement, (each) => each.querySelector("[role=tab]") !== null)?.querySelectorAll(
    "[role=tab]",
  );
  return tabs?.length === panels.length ? tabs[panels.indexOf(panel)] : undefined;
}

/** Whether a panel is built like a menu, though nothing calls it one: it floats, or is a run of controls. */
function menuLike(panel: Element): boolean {
  const items = [...panel.children].filter((child) => child.localName !== "br" && child.localName !== "hr");
  const onlyControls = items.length > 1 && items.every((item) => controlRole(item) || listensToPress(item));
  return onlyControls || styleOf(panel).position === "absolute";
}

/** Returns a function that finds, among the controls, the one that reveals an element. */
export function revealers(controls: Element[]): (element: Element) => Revealer | undefined {
  const isControl = new Set(controls);
  const byTarget = new Map<string, Element[]>();
  const controlsIn = new Map<Element, Element[]>();
  const add = <K>(map: Map<K, Element[]>, key: K, control: Element) =>
    map.get(key)?.push(control) ?? map.set(key, [control]);
  for (const control of controls) {
    for (const id of idsNamedBy(control)) add(byTarget, id, control);
    for (let each: Element | null = control, up = 0; each && up < 7; each = parentOf(each), up++)
      add(controlsIn, each, control);
  }

  const pointedAt = (panel: Element): Element | undefined => {
    const named = [
      ...(byTarget.get(panel.getAttribute("id") ?? "") ?? []),
      ...referenced(panel, "aria-labelledby"),
      tabInOrder(panel),
    ];
    const outside = named.filter((each) => each && isControl.has(each) && !within(each, panel)) as Element[];
    const shown = outside.filter(visible);
    return shown.find((each) => expandedOf(each) === false) ?? shown[0] ?? outside[0];
  };

  const beside = (panel: Element): Element | undefined => {
    const parent = parentOf(panel);
    const marks = `${panel.getAttribute("class")} ${panel.getAttribute("id")} ${explicitRole(panel)} ${parent?.getAttribute("class")}`;
    const folds =
      FOLDING.test(marks) || panel.matches("ul, ol, nav, menu") || shownOnHover(document).has(panel) || menuLike(panel);
    let nearest: Element | undefined;
    let adjacent = true;
    for (
      let sibling = panel.previousElementSibling, n = 0;
      sibling && n < 3;
      sibling = sibling.previousElementSibling, n++
    ) {
      const inside =
        sibling instanceof HTMLLabelElement && sibling.control ? [sibling.control] : (controlsIn.get(sibling) ?? []);
      const control = inside.at(-1);
      if (!control) {
        adjacent &&= !visible(sibling);
        continue;
      }
      const opens = expandedOf(control) === false || control.hasAttribute("aria-haspopup");
      // One that says what it opens would have been found by that.
      const elsewhere = referenced(control, "aria-controls").some(
        (each) => !within(each, panel) && !within(panel, each),
      );
      if (opens && !elsewhere) return control;
      const alone = inside.every((each) => within(each, inside[0] as Element));
      if (adjacent && alone && !elsewhere && !submits(control) && !isField(control)) nearest = control;
      adjacent = false;
    }
    const holder = closest(parent, (each) => isControl.has(each));
    if (holder && expandedOf(holder) === false) return nearest ?? holder;
    if (parent && holder === parent && folds) return nearest ?? parent;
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

  /** Where to point so that a row shows its panel: the row itself, or else any control on show in it. */
  const hoverSpot = (panel: Element): Element | undefined => {
    const holder = closest(parentOf(panel), (each) => isControl.has(each));
    if (holder) return holder;
    const rules = sheetFacts(document).hover.filter((rule) => panel.matches(rule.shown));
    const row = closest(parentOf(panel), (each) => rules.some((rule) => is(each, rule.trigger)));
    return row && controlsIn.get(row)?.find((each) => !within(each, panel) && placeOf(each).reachable);
  };

  const above = memo((element: Element): Revealer | undefined => {
    const parent = parentOf(element);
    if (!parent || element === document.body) return undefined;
    if (is(parent, "details:not([open])") && element.localName !== "summary") {
      const summary = parent.querySelector(":scope > summary");
      if (summary) return { control: summary, onHover: false };
    }
    const named = visible(element) ? undefined : pointedAt(element);
    const strong = named && (hides(element) || expandedOf(named) === false);
    const control = strong ? named : hides(element) ? beside(element) : undefined;
    if (control) return { control, onHover: opensOnHover(element, control) };
    // A row's own buttons, shown while the row is hovered.
    const row = hides(element) && shownOnHover(document).has(element) ? hoverSpot(element) : undefined;
    if (row) return { control: row, onHover: true };
    return placeOf(parent).reachable ? undefined : above(parent);
  });
  return above;
}
