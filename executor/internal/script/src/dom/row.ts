// An element's row: the record that it belongs to, such as a table row, a list item or a card.

import { alike } from "../see/marks";
import { isTitled, ownTitleOf } from "../see/title";
import { memo } from "./memo";
import { isField, nameOf } from "./name";
import { explicitRole } from "./role";
import { attribute, fold, hasWords, UNSPOKEN } from "./strings";
import { childNodesOf, childrenOf, isElement, isText, parentOf, tagOf } from "./tree";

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
  const isItem = tagOf(root) === "li";
  let length = 0;
  const add = (raw: string, holder: Element) => {
    const text = fold(raw);
    if (text) parts.push({ text: text.slice(0, LONGEST), holder });
    length += text.length;
  };
  const visit = (element: Element) => {
    const tag = tagOf(element);
    if (UNSPOKEN.has(tag) || isField(element)) return;
    // A star or an arrow on a button shows a state, and is no word of the record's.
    if (tag === "button" && !hasWords(element.textContent ?? "") && !element.querySelector("img")) return;
    if (tag === "img") add(attribute(element, "alt"), element);
    for (const node of childNodesOf(element)) {
      if (length > LONGEST) return;
      if (isText(node)) add(node.data, element);
      else if (isElement(node) && !(isItem && isList(node))) visit(node);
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

/** The title of a control that is a record itself, and goes by that title alone. */
function titleIn(element: Element): Element | undefined {
  const name = element.firstElementChild ? nameOf(element) : "";
  const title = name && isTitled(element) ? ownTitleOf(element) : undefined;
  return title?.text.startsWith(name.slice(0, -1)) ? title.holder : undefined;
}

/** The holders of the text that names an element. */
const holdersIn = memo((element: Element) => {
  const title = titleIn(element);
  return new Set(title === element ? [title] : partsIn(title ?? element).map((part) => part.holder));
});

/** The row's text, without the element's own. */
export function partsOf(row: Row, element: Element): Part[] {
  const own = holdersIn(element);
  if (row.before + row.after === 0) return partsIn(row.anchor).filter((part) => !own.has(part.holder));
  return nodesOf(row)
    .flatMap((node) => {
      if (isElement(node)) return partsIn(node);
      const text = isText(node) ? fold(node.data) : "";
      const holder = parentOf(node);
      return text && holder ? [{ text, holder }] : [];
    })
    .filter((part) => !own.has(part.holder));
}

/** The text of each of the rows beside this one. */
export function siblingTexts(row: Row): string[][] {
  const siblings = [...(row.anchor.parentNode?.childNodes ?? [])]
    .filter(isElement)
    .filter((each) => each !== row.anchor);
  return siblings.map((sibling) => partsIn(sibling).map((part) => part.text));
}

function whole(anchor: Element): Row {
  return { anchor, before: 0, after: 0 };
}

function lengthOf(element: Element): number {
  return partsIn(element).reduce((sum, part) => sum + part.text.length, 0);
}

/** A card is a box with a class, beside another of that class and the same build. */
function isCard(element: Element): boolean {
  if (element.classList.length === 0 || element.childElementCount < 2) return false;
  const build = (each: Element) =>
    childrenOf(each)
      .map((child) => `${child.localName}.${child.classList[0]}`)
      .join();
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
  if (titleIn(element) && (!anchor || isRowElement(element) || lengthOf(anchor) > LONGEST)) return whole(element);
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
  const paths = twins.map((twin) => {
    const path = [twin];
    for (let up = parentOf(twin); up && count.get(up) === 1; up = parentOf(up)) path.push(up);
    return { twin, path, top: path[path.length - 1] as Element };
  });
  const textOf = (row: Row, twin: Element) =>
    partsOf(row, twin)
      .map((part) => part.text)
      .join(" ");
  const readings = Map.groupBy(paths, ({ twin, top }) => textOf(whole(top), twin));
  const spans = memo((parent: Node) => spanIn(parent, (node) => count.has(node)));
  const runs = memo((top: Element) => runAround(top, spans(top.parentNode ?? top), (node) => count.has(node)));
  return paths.map(({ twin, path, top }) => {
    const marked = markedRow(twin);
    if (titleIn(twin) && lengthOf(top) <= lengthOf(twin)) return marked;
    const tells = (row: Row) => partsOf(row, twin).length > 0;
    if (top !== twin && titleField(whole(top), twin) && top.querySelector("label") === null) return whole(top);
    // The items of the menu that a button opens say nothing of its record.
    const menu = twin.nextElementSibling;
    if (marked && menu && isList(menu) && top === parentOf(twin) && top.childElementCount === 2 && !isRowElement(top))
      return marked;
    const run = () => runs(top);
    // What several of them say, such as the names of the other buttons, does not name a record.
    const shared = readings.get(textOf(whole(top), twin))?.length !== 1;
    if (shared && run().before + run().after > 0 && textOf(run(), twin) !== textOf(whole(top), twin)) return run();
    if (marked && path.includes(marked.anchor) && tells(marked) && rowAround(top) === marked.anchor) return marked;
    const repeated = [top.previousElementSibling, top.nextElementSibling].some(
      (each) => alike(top, each) && count.has(each as Node),
    );
    const saysMore = partsOf(whole(top), twin).some(
      (part) => (repeated && !shared) || !part.holder.closest("button, a[href='#']"),
    );
    if (saysMore && (repeated || lengthOf(top) <= LONGEST)) return whole(top);
    if (saysMore)
      return (
        path
          .slice(1)
          .map(whole)
          .find((row) => lengthOf(row.anchor) <= LONGEST && tells(row)) ?? marked
      );
    return tells(run()) ? run() : marked;
  });
}

const LONGEST_RUN = 16;

function isContent(node: Node): boolean {
  return isElement(node) ? !UNSPOKEN.has(node.localName) : isText(node) && fold(node.data) !== "";
}

/**
 * Where records have no wrapper, how many of the nodes between two twins belong to the first. The ends
 * of the list tell: what follows the last twin is the rest of its record, as far as it is built alike.
 */
function spanIn(parent: Node, holdsTwin: (node: Node) => boolean): number {
  const nodes = [...parent.childNodes].filter(isContent);
  const [first = 0, second = 0] = nodes.flatMap((node, i) => (holdsTwin(node) ? [i] : []));
  const gap = nodes.slice(first + 1, second);
  const matching = (some: Node[], others: Node[]) => {
    const differs = some.findIndex((node, i) => node.nodeName !== others[i]?.nodeName);
    return differs < 0 ? some.length : differs;
  };
  if (!nodes.slice(0, first).some((node) => fold(node.textContent ?? ""))) return LONGEST_RUN;
  const tail = nodes.slice(nodes.findLastIndex(holdsTwin) + 1);
  const after = matching(gap, tail);
  // A tail that runs on past the record may be a footer; then a head that fits is the better evidence.
  return after < tail.length
    ? Math.min(after, gap.length - matching(gap.toReversed(), nodes.slice(0, first).reverse()))
    : after;
}

/** A twin's neighbours: `span` nodes after it, and those before it that the previous twin leaves over. */
function runAround(anchor: Element, span: number, holdsTwin: (node: Node) => boolean): Row {
  const beside = (side: "previousSibling" | "nextSibling") => {
    const nodes: Node[] = [];
    let node = anchor[side];
    for (; node && !holdsTwin(node) && nodes.length < LONGEST_RUN; node = node[side]) nodes.push(node);
    return { nodes, content: nodes.filter(isContent), toTwin: node !== null && holdsTwin(node) };
  };
  const [back, on] = [beside("previousSibling"), beside("nextSibling")];
  const reach = ({ nodes, content }: typeof on, count: number) =>
    nodes.indexOf(content[Math.min(count, content.length) - 1] as Node) + 1;
  const gap = back.toTwin || !on.toTwin ? back : on;
  return { anchor, before: reach(back, gap.content.length - (gap.toTwin ? span : 0)), after: reach(on, span) };
}

/** The first field of a row that says nothing else about its record, for then its value is the title. */
export function titleField(row: Row, element: Element): HTMLInputElement | undefined {
  const field = nodesOf(row)
    .filter(isElement)
    .flatMap((node) => [node, ...node.querySelectorAll("input")])
    .find(
      (each): each is HTMLInputElement => each instanceof HTMLInputElement && /^(text|email|url|tel)$/.test(each.type),
    );
  if (!field || field === element) return undefined;
  const speaks = partsOf(row, element).some((part) => !part.holder.closest("button, a, label"));
  return speaks ? undefined : field;
}
