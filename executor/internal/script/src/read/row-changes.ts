// Which records an action has added, removed or changed. Removed nodes have no layout, so this goes by their build.

import type { Swap } from "../dom/journal";
import { rendered } from "../dom/layout";
import { fold, hasWords } from "../dom/strings";
import { elementAfter, firstElementOf, isElement } from "../dom/tree";
import { alike, marksOf } from "../see/marks";
import { titleOf } from "../see/title";
import type { Change } from "./changes";

/** Bounds the work on a page that has been drawn anew. */
const MOST_VISITS = 3000;
const LONGEST_ROW = 600;
const NO_RECORDS = /^(nav|select|thead|svg|button|label|script|style)$/;

/** The titles that captures have read, for when a record is gone. */
export const titles = new WeakMap<Element, string>();

function isRow(box: Element, beside: Node[]): boolean {
  if (box.matches("tr:has(td), li, [role=row], [role=listitem], article"))
    return !box.matches(":has(> td:only-child[colspan])");
  if (!firstElementOf(box) || box.classList.length === 0 || (box.textContent ?? "").length > LONGEST_ROW) return false;
  const marks = marksOf(box).split(" ")[0] ?? "";
  if (/\b(form|field|settings?|section|group|header|footer|tab|nav|menu|option|btn|toast|actions)\b/.test(marks))
    return false;
  const like = [box.previousElementSibling, box.nextElementSibling, ...beside.filter(isElement)];
  return (
    /(row|item|card|entry)$/.test(marks) ||
    (box.childElementCount > 1 && like.some((each) => each !== box && alike(box, each)))
  );
}

function rowsAmong(swaps: Swap[], side: "added" | "removed"): Element[] {
  const rows = new Set<Element>();
  let visits = 0;
  const visit = (box: Element, beside: Node[]) => {
    if (
      ++visits > MOST_VISITS ||
      NO_RECORDS.test(box.localName) ||
      /\b(nav|sidebar|menu|dropdown|listbox|option|popper|tabs|toast|pagination)\b/.test(
        `${marksOf(box)} ${box.getAttribute("role")}`,
      )
    )
      return;
    if (isRow(box, beside)) rows.add(box);
    else for (let child = firstElementOf(box); child; child = elementAfter(child)) visit(child, []);
  };
  for (const swap of swaps) {
    const inMenu = isElement(swap.parent) && swap.parent.closest("nav, [role=menu], [role=listbox], [class*=dropdown]");
    const beside = [swap.parent.firstChild, swap.parent.lastChild].flatMap((each) => each ?? []);
    for (const node of inMenu ? [] : swap[side])
      if (isElement(node) && node.isConnected === (side === "added")) visit(node, beside);
  }
  return [...rows].filter((row) => hasWords(row.textContent ?? "") && (side === "removed" || rendered(row)));
}

function titleIn(row: Element): string {
  const known = row.isConnected ? titleOf(row)?.text : titles.get(row);
  if (known) return known;
  const texts = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) if (/\p{L}{2}/u.test(texts.currentNode.textContent ?? "")) break;
  return fold(texts.currentNode.textContent ?? "");
}

/** The rows of one list that have no row of the same text in another. */
function without(rows: Element[], others: Element[]): Element[] {
  const textOf = (row: Element) => (row.textContent ?? "").replace(/[^\p{L}\p{N}]+/gu, "");
  const spare = Map.groupBy(others, textOf);
  return rows.filter((row) => !spare.get(textOf(row))?.pop());
}

export function rowChanges(swaps: Swap[]): Change[] {
  const [before, after] = [rowsAmong(swaps, "removed"), rowsAmong(swaps, "added")];
  const [gone, come] = [without(before, after), without(after, before)];
  const one = (kind: Change["kind"], rows: Element[]): Change[] =>
    rows.length === 0
      ? []
      : [{ kind, what: "row", count: rows.length, name: rows.length === 1 ? titleIn(rows[0] as Element) : undefined }];
  const edited =
    come.length === 1 &&
    gone.length === 1 &&
    before.indexOf(gone[0] as Element) === after.indexOf(come[0] as Element) &&
    (before.length > 1 || titleIn(gone[0] as Element) === titleIn(come[0] as Element));
  if (edited) return one("changed", come);
  if (gone.length > 0 && come.length > 0) return [{ kind: "replaced", what: "row", count: after.length }];
  const moved =
    gone.length + come.length === 0 &&
    before.length > 1 &&
    before.some((row, i) => without([row], [after[i] as Element]).length > 0);
  return moved
    ? [{ kind: "reordered", what: "row", count: after.length }]
    : [...one("added", come), ...one("removed", gone)];
}
