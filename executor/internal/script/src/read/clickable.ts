// Elements that are controls only by a listener, a cursor or a hover rule.

import { placeOf, styleOf } from "../dom/layout";
import { memo } from "../dom/memo";
import { controlRole, explicitRole } from "../dom/role";
import { type HoverRule, matching, sheetFacts } from "../dom/sheets";
import { hasWords, UNSPOKEN } from "../dom/strings";
import { childrenOf, closest, isElement, parentOf } from "../dom/tree";
import { alike } from "../see/marks";
import { titleOf } from "../see/title";

/** The executor reports listeners by the id of their node, and hands each node over once. */
const nodes = new Map<number, WeakRef<Element>>();
let pressed = new WeakSet<Element>();
let hovered = new WeakSet<Element>();
let documentId: number | undefined;
let documentListens = false;

export interface Listeners {
  press: number[];
  hover: number[];
  drop: number[];
}

export function adoptListenerNode(id: number, node: Node): void {
  if (isElement(node)) nodes.set(id, new WeakRef(node));
  if (node === document) documentId = id;
}

/** Whether what takes drops is only there to say so. A board's column or an editor takes them too. */
function invitesDrop(id: number): boolean {
  const element = nodes.get(id)?.deref();
  const text = element?.textContent?.trim() ?? "";
  const holder = element?.matches("html, body, :has(a[href], button, textarea, [draggable=true], [contenteditable])");
  return text.length < 200 && /\b(drop|drag)\b|拖/i.test(text) && !holder;
}

export function setListeners(listeners: Listeners): void {
  const elements = (ids: number[]) => new WeakSet(ids.flatMap((id) => nodes.get(id)?.deref() ?? []));
  pressed = elements([...listeners.press, ...listeners.drop.filter(invitesDrop)]);
  hovered = elements(listeners.hover);
  documentListens = listeners.press.includes(documentId ?? -1);
}

export function listensToPress(element: Element): boolean {
  return pressed.has(element);
}

export function listensToHover(element: Element): boolean {
  return hovered.has(element);
}

/** Marks that frameworks leave on elements whose events they handle higher up. */
const MARKED = `[onclick], [draggable=true], [aria-haspopup], [aria-expanded], [data-action], [data-command],
  [data-href], [data-toggle], [data-bs-toggle], [data-dismiss], [data-bs-dismiss], [phx-click], [jsaction*=click],
  [tabindex='0']:not(pre, code, table, main, section, [role=alert], [role=status], [role=img], :has(> :is(p, pre, table)))`;

/** What holds controls, and listens for them. */
const HOLDER = /^(form|dialog|alertdialog|tabpanel|tablist|radiogroup|toolbar|region|main|log)$/;

const styledPointer = memo((root: Document) => matching([...sheetFacts(root).pointer, "[style*=cursor]", "[cursor]"]));

/** Whether a hover rule brings out something of use. A heading's permalink is of none. */
function bringsOut({ trigger, shown }: HoverRule): boolean {
  const sample = document.querySelector(shown);
  if (!sample || (sample.matches("a[href^='#']:not([href='#'])") && !hasWords(sample.textContent ?? ""))) return false;
  return (
    !placeOf(sample).reachable || styleOf(sample).opacity === "0" || sample.closest(`:is(${trigger}):hover`) !== null
  );
}

/** The rows that light up under the pointer and carry a key, by which a listener far above can tell them apart. */
function litRows(lit: string[]): Element[] {
  const heard = (row: Element) => documentListens || closest(parentOf(row), (each) => pressed.has(each)) !== undefined;
  const rows = [...matching(lit)].map((each) => (each.localName === "td" ? (each.parentElement as Element) : each));
  return rows.filter((row) => {
    if (
      !keyOf(row) ||
      controlRole(row) ||
      !(alike(row, row.nextElementSibling) || alike(row, row.previousElementSibling))
    )
      return false;
    return (
      heard(row) &&
      !titleOf(row)?.holder.closest("a[href], button, label") &&
      !row.querySelector("a[href]:not([href='#'])")
    );
  });
}

const marked = memo((root: Document) => {
  const { hover, pointerOnHover, lit } = sheetFacts(root);
  const found = matching([MARKED, ...pointerOnHover, ...hover.filter(bringsOut).map((rule) => rule.trigger)]);
  for (const row of litRows(lit)) found.add(row);
  return found;
});
const sheetsComplete = memo((root: Document) => sheetFacts(root).complete);

export function hasHand(element: Element | null): boolean {
  return element !== null && /^(pointer|grab|move)$/.test(styleOf(element).cursor);
}

/** Gives a quick test that every element outside shadow roots passes if it looks clickable. */
export function suspects(): (element: Element) => boolean {
  if (!sheetsComplete(document)) return () => true;
  const [byMark, byStyle] = [marked(document), styledPointer(document)];
  return (element) => pressed.has(element) || hovered.has(element) || byMark.has(element) || byStyle.has(element);
}

/** Whether anything suggests that an element with no role can be pressed. */
export function looksClickable(element: Element, inShadow: boolean): boolean {
  const styled = () => inShadow || !sheetsComplete(document) || styledPointer(document).has(element);
  const suggested =
    pressed.has(element) ||
    hovered.has(element) ||
    (inShadow ? element.matches(MARKED) : marked(document).has(element)) ||
    (styled() && hasHand(element) && !hasHand(parentOf(element)));
  return suggested && !HOLDER.test(explicitRole(element) || element.localName);
}

function partsOf(list: Element): Element[] {
  return childrenOf(list).filter((child) => !UNSPOKEN.has(child.localName) && child.localName !== "thead");
}

/** The first data attribute that could tell a listener which item was pressed. */
export function keyOf(item: Element): string {
  const telling = (name: string) => name.startsWith("data-") && name !== "data-testid" && item.getAttribute(name);
  return item.getAttributeNames().find(telling) ?? "";
}

/** Runs of like elements that each carry a key of their own, however deep they lie. */
function keyedRuns(parent: Element, depth: number): Element[] {
  const parts = partsOf(parent);
  const key = parts.map(keyOf).find(Boolean) ?? "";
  const keyed = key ? parts.filter((part) => keyOf(part) === key) : [];
  if (new Set(keyed.map((part) => part.getAttribute(key))).size > 1) return keyed;
  return depth > 0 ? parts.flatMap((part) => (controlRole(part) ? [] : keyedRuns(part, depth - 1))) : [];
}

/** The children on whose behalf a list listens, if the element is such a list. */
export function delegatedItems(element: Element): Element[] {
  if ((!pressed.has(element) && !hasHand(element)) || element.matches("tr, li, [role=row]")) return [];
  let items = partsOf(element);
  for (let depth = 0; items.length === 1 && depth < 3; depth++) items = partsOf(items[0] as Element);
  const kinds = Map.groupBy(items, (item) => `${item.localName} ${item.classList[0] ?? ""} ${keyOf(item)}`);
  const [name, most] = [...kinds].reduce((a, b) => (b[1].length > a[1].length ? b : a), ["", []]);
  const listed = /^(li|tr) /.test(name) || !name.endsWith(" ");
  // One of several like boxes that each listen is an item itself, whatever it is made of.
  const isItem = [element.previousElementSibling, element.nextElementSibling].some(
    (each) => each && alike(element, each) && looksClickable(each, false),
  );
  const classed = name.trim().includes(" ");
  if (!listed && ((isItem && !classed) || element.localName === "p")) return [];
  if (most.length >= (listed || classed ? 2 : 3) && most.length * 2 > items.length)
    return items.filter((item) => item.localName === most[0]?.localName);
  return isItem || hasHand(element) ? [] : keyedRuns(element, 3);
}
