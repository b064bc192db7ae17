// The numbers that turn a list's pages, as against those of a rating, a quantity, a calendar or a wizard.

import { rendered } from "../dom/layout";
import { memo } from "../dom/memo";
import { markedState, marksOf } from "../see/marks";

/** The field names are those of the Paging message. */
export interface PagingFacts {
  number: number;
  current?: number;
  more?: true;
}

const NUMBER = /^(?:(?:go to )?page )?(\d{1,4})(?: ?\(current\))?$/i;
const GAP = /^(…|\.{2,3})$/;
/** What stands among a pager's numbers: gaps, separators, arrows and the words for them. */
const FILLER = /^([^\p{L}\p{N}]|first|last|next|prev(ious)?|pages?|[上下]一页|[首尾末]页)*$/iu;
const PAGER = /pagin|pager|paging|(^| )pages?(-(numbers|links|nav|list))?( |$)|分页/;
const PAGE_BUTTON = /pagin|pager|\bpage\b/;
const PAGE_ADDRESS = /[?&/](p|pg|page\w*|offset|start|skip)[=/-]?\d/i;
const COUNTS = /\d (of|\/) \d|\bpage \d|per page/i;

/** A number or a gap, and the node that holds only that. */
interface Item {
  node: Node;
  number?: number;
}

const textOf = (node: Node) => (node.textContent ?? "").trim();
const shows = (node: Node) => (node instanceof Element ? rendered(node) : node instanceof Text);
const partsOf = ({ node }: Item) => (node instanceof Element ? [node, ...node.querySelectorAll("*")] : []);
const linkOf = (item: Item) => partsOf(item).find((part) => part instanceof HTMLAnchorElement);

function itemsIn(node: Node): Item[] | undefined {
  const texts = node instanceof Text ? textOf(node).split(/\s+/) : [textOf(node)];
  if (!texts.every((text) => NUMBER.test(text) || FILLER.test(text))) return undefined;
  return texts.flatMap((text): Item[] => {
    const digits = NUMBER.exec(text)?.[1];
    return digits ? [{ node, number: Number(digits) }] : GAP.test(text) ? [{ node }] : [];
  });
}

/** The items beside a node on one side, nearest first, and the node that ends them. */
function beside(from: Node, side: "previousSibling" | "nextSibling"): { items: Item[]; end: Node | null } {
  const items: Item[] = [];
  for (let node = from[side]; node; node = node[side]) {
    const own = shows(node) ? itemsIn(node) : [];
    if (!own) return { items, end: node };
    items.push(...(side === "nextSibling" ? own : own.reverse()));
  }
  return { items, end: null };
}

/** Whether the first thing before some numbers is a list or a count of one, and no label of their own. */
function followsList(box: Element, before: Node | null): boolean {
  for (let outer: Element | null = box, depth = 0; !before && outer && depth < 4; depth++) {
    before = beside(outer, "previousSibling").end;
    outer = outer.parentElement;
  }
  if (!before) return false;
  const lists = "table, ul, ol, [role=grid], [role=table], [role=list]";
  return (
    (before instanceof Element && (before.matches(lists) || before.querySelector(lists) !== null)) ||
    (before instanceof Element && before.childElementCount > 2 && textOf(before).length > 80) ||
    COUNTS.test(textOf(before).slice(0, 80))
  );
}

function isPager(items: Item[], box: Element, before: Node | null): boolean {
  const parts = items.flatMap(partsOf);
  if (parts.some((part) => part.matches("[aria-current=step], [aria-current=date], input, [href^='#fn']")))
    return false;
  const said = (each: Element | null) =>
    `${marksOf(each)} ${each?.getAttribute("id") ?? ""} ${each?.getAttribute("aria-label") ?? ""}`.toLowerCase();
  const stated =
    [box, box.parentElement].some(
      (each) => each?.childElementCount && PAGER.test(said(each)) && textOf(each).length < 200,
    ) ||
    parts.some(
      (part) =>
        PAGE_BUTTON.test(said(part)) ||
        part.matches("[aria-current=page]") ||
        PAGE_ADDRESS.test(part.getAttribute("href") ?? ""),
    );
  return stated || (!box.matches("[aria-label], [aria-labelledby], form *") && followsList(box, before));
}

/** The number that is marked, or is no control, or leads to the address on show. */
function currentOf(numbered: Item[]): number | undefined {
  const has = (selector: string) => (item: Item) => partsOf(item).some((part) => part.matches(selector));
  const pressable = has("a[href], button, [onclick], [role=button], [role=link], [tabindex]");
  const signs = [
    has("[aria-current]:not([aria-current=false]), [aria-selected=true], [aria-pressed=true]"),
    (item: Item) => partsOf(item).some(markedState),
    (item: Item) => !pressable(item),
    has(":disabled, [aria-disabled=true]"),
    (item: Item) => linkOf(item)?.href === location.href,
    (item: Item) =>
      item.number === 1 &&
      !PAGE_ADDRESS.test(location.href) &&
      numbered.some((other) => PAGE_ADDRESS.test(linkOf(other)?.getAttribute("href") ?? "")),
  ];
  return signs.map((sign) => numbered.filter(sign)).find((shown) => shown.length === 1)?.[0]?.number;
}

type Pager = Omit<PagingFacts, "number">;

/** The pager of each node in a box, once one of a run of numbers has been asked about. */
const pagersIn = memo((_box: Element) => new Map<Node, Pager | undefined>());

function pagerAround(own: Element, number: number, box: Element): Pager | undefined {
  const known = pagersIn(box);
  if (known.has(own)) return known.get(own);
  const [before, after] = [beside(own, "previousSibling"), beside(own, "nextSibling")];
  const items = [...before.items.reverse(), { node: own, number }, ...after.items];
  const numbered = items.filter((item) => item.number !== undefined);
  const steps = numbered.slice(1).map((item, i) => (item.number as number) - (numbered[i]?.number as number));
  let pager: Pager | undefined;
  if (steps.includes(1) && steps.every((step) => step > 0) && isPager(items, box, before.end)) {
    const current = currentOf(numbered);
    pager = { current, more: current === undefined || items.at(-1)?.number !== current || undefined };
  }
  for (const { node } of items) known.set(node, pager);
  return pager;
}

/** What a control is in its pager; undefined if it is no page's number. */
export function pagingOf(control: Element, name: string): PagingFacts | undefined {
  const number = name.length < 24 && /\d/.test(name) && Number(NUMBER.exec(textOf(control))?.[1]);
  if (!number) return undefined;
  let own = control;
  while (own.parentElement?.childElementCount === 1 && textOf(own.parentElement) === textOf(control))
    own = own.parentElement;
  const pager = own.parentElement && pagerAround(own, number, own.parentElement);
  return pager ? { number, ...pager } : undefined;
}
