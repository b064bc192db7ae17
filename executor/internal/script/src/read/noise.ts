// Weeds out what looks like a control, but only holds, labels or decorates another.

import { area, overlap, rectOf, styleOf, surfaceOf, viewport, visible } from "../dom/layout";
import { memo } from "../dom/memo";
import { nameOf } from "../dom/name";
import { closestControl, controlRole, explicitRole, isToggle } from "../dom/role";
import { shownOnHover } from "../dom/sheets";
import { fold, UNSPOKEN } from "../dom/strings";
import { childNodesOf, closest, isElement, isText, parentOf, referenced, rootOf } from "../dom/tree";
import { linesIn } from "../see/lines";
import { lookOf, seenRole } from "../see/look";
import { marksOf } from "../see/marks";
import { layerKind } from "./areas";
import { hasHand, listensToHover, listensToPress } from "./clickable";

const MOST_TEXT = 400;
const MOST_CONTROLS = 12;

function isLabel(element: Element): boolean {
  if (!(element instanceof HTMLLabelElement)) return false;
  const before = element.previousElementSibling;
  if (before && isToggle(before) && surfaceOf(before) === element) return true;
  if (element.control || referenced(element, "for").some(controlRole)) return true;
  return element.id !== "" && rootOf(element).querySelector(`[aria-labelledby~="${CSS.escape(element.id)}"]`) !== null;
}

/** The picture of a tick, drawn in its label or under the transparent input. */
function drawsATick(element: Element): boolean {
  if (!listensToPress(element) && closest(element, (each) => each instanceof HTMLLabelElement && each.control !== null))
    return true;
  return [element.previousElementSibling, element.nextElementSibling].some(
    (input) => input && isToggle(input) && area(overlap(rectOf(input), rectOf(element))) > area(rectOf(element)) / 2,
  );
}

function repeatsItsHolder(element: Element): boolean {
  const holder = closestControl(parentOf(element));
  return holder !== undefined && nameOf(holder) === nameOf(element);
}

/** Whether a part is drawn with its holder, unlike a menu that the holder opens. */
function drawnWith(part: Element, holder: Element): boolean {
  const { display, visibility } = styleOf(part);
  const menu = shownOnHover(document).has(part) && part.querySelector("a[href], button") !== null;
  return display !== "none" && visibility === styleOf(holder).visibility && !menu;
}

/** The grip at the edge of a column or a panel. */
function resizes(element: Element): boolean {
  const grip =
    /-resize$/.test(styleOf(element).cursor) || /\b(resiz(e|er|able)|splitter|sash)\b/.test(marksOf(element));
  const { left, top, right, bottom } = rectOf(element);
  return grip && Math.min(right - left, bottom - top) <= 16 && linesIn(element).length === 0;
}

/** What dims the page behind a layer. */
function veils(element: Element): boolean {
  return (
    /\b(shade|backdrop|mask|scrim)(?= |$)/.test(marksOf(element)) &&
    element.childElementCount === 0 &&
    linesIn(element).length === 0
  );
}

const WIDGET = /^(switch|checkbox|radio|combobox|slider|tab|option)$/;

const isCross = (element: Element) =>
  linesIn(element).length === 0 && /^(Close|Remove|Delete|Clear)\b/.test(nameOf(element));

/** A chip may be a button as a whole, and have a cross that removes it. */
export function isChipCross(element: Element): boolean {
  return !element.closest("button, a[href]") && isCross(element);
}

const firstInputIn = memo((box: Element) => box.querySelector("input"));

/** One widget is one control: true for a piece of one, false for the widget itself, and undefined for anything else. */
function partOfWidget(element: Element, isCandidate: (element: Element) => boolean): boolean | undefined {
  const holder = closest(parentOf(element), isCandidate);
  const [own, kind] = [seenRole(element), holder ? seenRole(holder) : ""];
  if (holder && WIDGET.test(kind) && own !== "option" && area(overlap(rectOf(element), rectOf(holder))) > 0)
    return !(isCross(element) && /^(tab|option|combobox)$/.test(kind));
  const listed = (each: Element) => isCandidate(each) && visible(each);
  if (own === "slider" && [...element.querySelectorAll("*")].some((each) => controlRole(each) === "slider"))
    return true;
  const [field, other] = [...element.querySelectorAll("input, [role=combobox], [role=slider]")].filter(listed);
  if (field && !other && (WIDGET.test(own) || area(rectOf(element)) <= 1.3 * area(rectOf(surfaceOf(field)))))
    return true;
  const before = element.previousElementSibling;
  if (before && isToggle(before) && listed(before) && lookOf(element).face) return true;
  // The arrow of a combo box, and the choice that it shows.
  const around = parentOf(parentOf(element) ?? element);
  const combo = around && firstInputIn(around);
  const drawnOn =
    combo &&
    seenRole(combo) === "combobox" &&
    area(overlap(rectOf(element), rectOf(surfaceOf(combo)))) > 0.8 * area(rectOf(element));
  if (drawnOn && own !== "option" && !isCross(element)) return true;
  return lookOf(element).role && /^(switch|checkbox|radio|combobox|slider)$/.test(own) ? false : undefined;
}

/** Whether a clickable element is a thing of its own. */
export function standsAlone(element: Element, isCandidate: (element: Element) => boolean): boolean {
  if (isLabel(element) || drawsATick(element) || resizes(element) || veils(element)) return false;
  const widget = partOfWidget(element, isCandidate);
  if (widget !== undefined) return !widget;
  let ownText = 0;
  const controls: string[] = [];
  const visit = (parent: Element) => {
    for (const node of childNodesOf(parent)) {
      if (ownText > MOST_TEXT || controls.length > MOST_CONTROLS) return;
      if (isText(node)) ownText += fold(node.data).length;
      else if (!isElement(node) || UNSPOKEN.has(node.localName)) continue;
      else if (isCandidate(node) || controlRole(node) || isLabel(node)) controls.push(controlRole(node));
      else if (drawnWith(node, element)) visit(node);
    }
  };
  visit(element);
  if (ownText > MOST_TEXT || controls.length > MOST_CONTROLS || (ownText > 0 && repeatsItsHolder(element)))
    return false;
  const small = area(rectOf(element)) < area(viewport()) / 2;
  if (controls.length === 0) return ownText > 0 || element.localName === "canvas" || small;
  if (ownText === 0 || !small || layerKind(element) === "menu") return false;
  // A record may have many controls. Anything else that listens around them does so on their behalf.
  const record =
    hasHand(element) ||
    (listensToHover(element) && !listensToPress(element)) ||
    element.matches("tr, li, [draggable=true]") ||
    [element.previousElementSibling, element.nextElementSibling].some((each) => each && isCandidate(each));
  return (
    record || (controls.length < 3 && !controls.some((role) => /^((text|search|combo)box|tab|slider)$/.test(role)))
  );
}

/** Whether a native control is only the machinery of a widget that is listed itself. */
export function isMachinery(element: Element, role: string): boolean {
  if (element.getAttribute("tabindex") !== "-1" && !/^(none|presentation)$/.test(explicitRole(element))) return false;
  if (role === "gridcell") return element.querySelector("a[href], button, input, select") !== null;
  if (role === "link") return repeatsItsHolder(element);
  return role === "textbox" && element.getAttribute("aria-hidden") === "true" && styleOf(element).opacity === "0";
}
