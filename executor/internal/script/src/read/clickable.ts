// Elements that are controls only by a listener, a cursor or a hover rule.

import { area, rectOf, styleOf, viewport } from "../dom/layout";
import { memo } from "../dom/memo";
import { controlRole } from "../dom/role";
import { matching, sheetFacts } from "../dom/sheets";
import { fold, UNSPOKEN } from "../dom/strings";
import { childNodesOf, childrenOf, isElement, isText, parentOf } from "../dom/tree";

/** The executor reports listeners by the id of their node, and hands each node over once. */
const nodes = new Map<number, WeakRef<Element>>();
let pressed = new WeakSet<Element>();
let hovered = new WeakSet<Element>();

export interface Listeners {
  press: number[];
  hover: number[];
}

export function adoptListenerNode(id: number, node: Node): void {
  if (isElement(node)) nodes.set(id, new WeakRef(node));
}

export function setListeners(listeners: Listeners): void {
  const elements = (ids: number[]) => new WeakSet(ids.flatMap((id) => nodes.get(id)?.deref() ?? []));
  pressed = elements(listeners.press);
  hovered = elements(listeners.hover);
}

export function listensToPress(element: Element): boolean {
  return pressed.has(element);
}

export function listensToHover(element: Element): boolean {
  return hovered.has(element);
}

/** Marks that frameworks leave on elements whose events they handle higher up. */
const MARKED =
  "[onclick], [draggable=true], [aria-haspopup], [aria-expanded], [tabindex='0'], [data-action], [data-toggle]," +
  "[data-bs-toggle], [phx-click], [jsaction*=click]";

const styledPointer = memo((root: Document) => matching([...sheetFacts(root).pointer, "[style*=cursor]", "[cursor]"]));
const marked = memo((root: Document) => matching([MARKED, ...sheetFacts(root).hover.map((rule) => rule.trigger)]));
const sheetsComplete = memo((root: Document) => sheetFacts(root).complete);

function hasHand(element: Element | null): boolean {
  return element !== null && /^(pointer|grab|move)$/.test(styleOf(element).cursor);
}

/** Whether anything suggests that an element with no role can be pressed. */
export function looksClickable(element: Element, inShadow: boolean): boolean {
  if (pressed.has(element) || hovered.has(element)) return true;
  if (inShadow ? element.matches(MARKED) : marked(document).has(element)) return true;
  const possible = inShadow || !sheetsComplete(document) || styledPointer(document).has(element);
  return possible && hasHand(element) && !hasHand(parentOf(element));
}

/** The children on whose behalf a list listens, if the element is such a list. */
export function delegatedItems(element: Element): Element[] {
  if (!pressed.has(element) && !hasHand(element)) return [];
  const partsOf = (list: Element) =>
    childrenOf(list).filter((child) => !UNSPOKEN.has(child.localName) && child.localName !== "thead");
  let items = partsOf(element);
  for (let depth = 0; items.length === 1 && depth < 3; depth++) items = partsOf(items[0] as Element);
  const kind = (item: Element) =>
    `${item.localName} ${item.classList[0] ?? ""} ${Object.keys((item as HTMLElement).dataset ?? {})[0] ?? ""}`;
  const kinds = Map.groupBy(items, kind);
  const [name, alike] = [...kinds].reduce((a, b) => (b[1].length > a[1].length ? b : a), ["", []]);
  const told = /^(li|tr) /.test(name) || name.trim().includes(" ");
  if (element.matches("tr, li, p, [role=row]") || alike.length < (told ? 2 : 3) || alike.length * 2 <= items.length)
    return [];
  return items.filter((item) => item.localName === alike[0]?.localName);
}

/** Whether a clickable element is a thing of its own, and not merely what holds other controls. */
export function standsAlone(element: Element, isCandidate: (element: Element) => boolean): boolean {
  if (element instanceof HTMLLabelElement && element.control) return false;
  let ownText = 0;
  let controls = 0;
  const visit = (parent: Element) => {
    for (const node of childNodesOf(parent)) {
      if (ownText > 400 || controls > 12) return;
      if (isText(node)) ownText += fold(node.data).length;
      else if (!isElement(node) || UNSPOKEN.has(node.localName)) continue;
      else if (isCandidate(node) || controlRole(node) || (node instanceof HTMLLabelElement && node.control)) controls++;
      else if (styleOf(node).display !== "none") visit(node);
    }
  };
  visit(element);
  if (ownText > 400 || controls > 12) return false;
  if (controls === 0)
    return ownText > 0 || element.localName === "canvas" || area(rectOf(element)) < area(viewport()) / 2;
  return ownText > 0 && area(rectOf(element)) < area(viewport()) / 2;
}
