// An element's row: the record that it belongs to, such as a table row, a list item or a card.

import { memo } from "./memo";
import { isField } from "./name";
import { explicitRole } from "./role";
import { attribute, fold, UNSPOKEN } from "./strings";
import { childNodesOf, isElement, isText, parentOf } from "./tree";

/** A row is an element, with its neighbours where the page has no wrapper for each record. */
export interface Row {
  anchor: Element;
  before: number;
  after: number;
}

/** A run of a row's text, and the element that holds it. */
export interface Part {
  text: string;
  holder: Element;
}

/** How much of a row's text is read. */
const LONGEST = 600;

function isRowElement(element: Element): boolean {
  const role = explicitRole(element);
  return /^(tr|li|article)$/.test(element.localName) || /^(row|listitem|article)$/.test(role);
}

function isList(element: Element): boolean {
  return /^(ul|ol|menu)$/.test(element.localName) || /^(list|menu|group)$/.test(explicitRole(element));
}

/** Hidden text counts too, so that hovering or scrolling does not change a row. */
const partsIn = memo((root: Element): Part[] => {
  const parts: Part[] = [];
  let length = 0;
  const add = (raw: string, holder: Element) => {
    const text = fold(raw);
    if (text) parts.push({ text: text.slice(0, LONGEST), holder });
    length += text.length;
  };
  const visit = (element: Element) => {
    if (UNSPOKEN.has(element.localName) || isField(element)) return;
    if (element.localName === "img") add(attribute(element, "alt"), element);
    for (const node of childNodesOf(element)) {
      if (length > LONGEST) return;
      if (isText(node)) add(node.data, element);
      else if (isElement(node) && !(root.localName === "li" && isList(node))) visit(node);
    }
  };
  visit(root);
  return parts;
});

function nodesOf({ anchor, before, after }: Row): Node[] {
  const nodes: Node[] = [anchor];
  for (let n = 0, node = anchor.previousSibling; node && n < before; n++, node = node.previousSibling)
    nodes.unshift(node);
  for (let n = 0, node = anchor.nextSibling; node && n < after; n++, node = node.nextSibling) nodes.push(node);
  return nodes;
}

/** The row's text, without the element's own. */
export function partsOf(row: Row, element: Element): Part[] {
  const own = new Set(partsIn(element).map((part) => part.holder));
  return nodesOf(row)
    .flatMap((node) => {
      if (isElement(node)) return partsIn(node);
      const text = isText(node) ? fold(node.data) : "";
      return text && node.parentElement ? [{ text, holder: node.parentElement }] : [];
    })
    .filter((part) => !own.has(part.holder));
}

/** The text of each of the rows beside this one. */
export function siblingTexts(row: Row): string[][] {
  const siblings = [...(row.anchor.parentElement?.children ?? [])].filter((each) => each !== row.anchor);
  return siblings.map((sibling) => partsIn(sibling).map((part) => part.text));
}

function whole(anchor: Element): Row {
  return { anchor, before: 0, after: 0 };
}

function lengthOf(element: Element): number {
  return partsIn(element).reduce((sum, part) => sum + part.text.length, 0);
}

function alike(a: Element, b: Element | null): boolean {
  return b !== null && a.localName === b.localName && a.classList[0] === b.classList[0];
}

/** A card is a box with a class, beside another of that class and the same build. */
function isCard(element: Element): boolean {
  if (element.classList.length === 0 || element.childElementCount < 2) return false;
  const build = (each: Element) => [...each.children].map((child) => `${child.localName}.${child.classList[0]}`).join();
  return [element.previousElementSibling, element.nextElementSibling].some(
    (sibling) => sibling !== null && alike(element, sibling) && build(sibling) === build(element),
  );
}

const rowAround = memo((element: Element): Element | undefined => {
  if (isRowElement(element)) return element;
  const parent = parentOf(element);
  return parent && element !== document.body ? rowAround(parent) : undefined;
});

/** The row that the markup gives an element. */
export function markedRow(element: Element): Row | undefined {
  let anchor = rowAround(parentOf(element) ?? element);
  // An article can be the whole page.
  if (
    anchor?.localName === "article" &&
    lengthOf(anchor) > LONGEST &&
    !alike(anchor, anchor.nextElementSibling ?? anchor.previousElementSibling)
  ) {
    anchor = undefined;
  }
  if (!anchor && element.localName !== "a" && !isField(element)) {
    for (let level = 0, box = parentOf(element); box && !anchor && level < 3; level++, box = parentOf(box)) {
      if (isCard(box) && lengthOf(box) > lengthOf(element) && lengthOf(box) <= LONGEST) anchor = box;
    }
  }
  return anchor && whole(anchor);
}

/**
 * The rows of elements that look the same. Whatever the markup, the record that one of them belongs to is
 * the largest part of the page that holds none of the others.
 */
export function twinRows(twins: Element[]): (Row | undefined)[] {
  const count = new Map<Node, number>();
  for (const twin of twins) {
    for (let each: Element | null = twin; each; each = parentOf(each)) count.set(each, (count.get(each) ?? 0) + 1);
  }
  return twins.map((twin) => {
    const path = [twin];
    for (let up = parentOf(twin); up && count.get(up) === 1; up = parentOf(up)) path.push(up);
    const top = path[path.length - 1] as Element;
    const marked = markedRow(twin);
    const tells = (row: Row) => partsOf(row, twin).length > 0;
    if (marked && path.includes(marked.anchor) && tells(marked) && rowAround(top) === marked.anchor) return marked;
    const repeated = [top.previousElementSibling, top.nextElementSibling].some(
      (each) => alike(top, each) && count.has(each as Node),
    );
    const saysMore = partsOf(whole(top), twin).some((part) => !part.holder.closest("button, a[href='#']"));
    if (saysMore && (repeated || lengthOf(top) <= LONGEST)) return whole(top);
    if (saysMore)
      return (
        path
          .slice(1)
          .map(whole)
          .find((row) => lengthOf(row.anchor) <= LONGEST && tells(row)) ?? marked
      );
    const run = runAround(top, (node) => count.has(node));
    return tells(run) ? run : marked;
  });
}

/** The neighbours up to the previous twin or, where each record begins with its twin, up to the next. */
function runAround(anchor: Element, holdsTwin: (node: Node) => boolean): Row {
  let first = anchor.parentNode?.firstChild ?? null;
  while (first && !holdsTwin(first) && !fold(first.textContent ?? "")) first = first.nextSibling;
  const side = first && holdsTwin(first) ? "nextSibling" : "previousSibling";
  let length = 0;
  for (let node = anchor[side]; node && !holdsTwin(node) && length < 16; node = node[side]) length++;
  return side === "nextSibling" ? { anchor, before: 0, after: length } : { anchor, before: length, after: 0 };
}
