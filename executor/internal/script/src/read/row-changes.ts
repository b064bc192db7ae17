// Which records an action has added, removed or changed. Removed nodes have no layout, so this goes by their build.

import type { Changes, Swap } from "../dom/journal";
import { rendered } from "../dom/layout";
import { memo } from "../dom/memo";
import { fold, hasWords } from "../dom/strings";
import { elementAfter, firstElementOf, is, isElement, isText } from "../dom/tree";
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
  if (is(box, "tr:has(td), li, [role=row], [role=listitem], article"))
    return !is(box, ":has(> td:only-child[colspan])");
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

/** A record as it read before the action, or after it. */
interface Reading {
  text: string;
  title: () => string;
}

const wordsIn = (text: string | null) => (text ?? "").replace(/[^\p{L}\p{N}]+/gu, "");
const reading = (row: Element): Reading => ({ text: wordsIn(row.textContent), title: () => titleIn(row) });

/** A list that keeps its rows and moves the records through them: each such row as it read before, and as it reads now. */
function rewritten({ swaps, reworded }: Changes): [Reading[], Reading[]] {
  const retyped = new Map(
    swaps.filter(({ added, removed }) => [...added, ...removed].every(isText)).map((swap) => [swap.parent, swap]),
  );
  const was = (node: Node): string =>
    isText(node)
      ? (reworded.get(node) ?? node.data)
      : (retyped.get(node)?.removed ?? [...node.childNodes]).map(was).join("");
  const holders = [...reworded.keys(), ...retyped.keys()]
    .slice(0, MOST_VISITS)
    .map((node) => (isElement(node) ? node : node.parentElement));
  const rowAround = memo((box: Element): Element | undefined =>
    isRow(box, []) ? box : box.parentElement && box !== document.body ? rowAround(box.parentElement) : undefined,
  );
  const rows = [...new Set(holders.flatMap((holder) => (holder?.isConnected && rowAround(holder)) || []))];
  const before = (row: Element): Reading => ({
    text: wordsIn(was(row)),
    title: () => fold(was(titleOf(row)?.holder ?? row)),
  });
  return [rows.map(before), rows.map(reading)];
}

/** The rows of one list that have no row of the same text in another. */
function without(rows: Reading[], others: Reading[]): Reading[] {
  const spare = Map.groupBy(others, ({ text }) => text);
  return rows.filter(({ text }) => !spare.get(text)?.pop());
}

function readings(changes: Changes): [Reading[], Reading[]] {
  const [removed, added] = [
    rowsAmong(changes.swaps, "removed").map(reading),
    rowsAmong(changes.swaps, "added").map(reading),
  ];
  const [then, now] = rewritten(changes);
  const [before, after] = [
    [...then, ...removed],
    [...now, ...added],
  ];
  const edits = then.filter(({ text }, i) => text !== now[i]?.text);
  const shifted = without(edits, after).length < edits.length || without(now, removed).length < now.length;
  return shifted ? [before, after] : [removed, added];
}

export function rowChanges(changes: Changes): Change[] {
  const [before, after] = readings(changes);
  const [gone, come] = [without(before, after), without(after, before)];
  const one = (kind: Change["kind"], rows: Reading[]): Change[] =>
    rows.length === 0
      ? []
      : [{ kind, what: "row", count: rows.length, name: rows.length === 1 ? rows[0]?.title() : undefined }];
  const edited =
    come.length === 1 &&
    gone.length === 1 &&
    before.indexOf(gone[0] as Reading) === after.indexOf(come[0] as Reading) &&
    (before.length > 1 || gone[0]?.title() === come[0]?.title());
  if (edited) return one("changed", come);
  if (gone.length > 0 && come.length > 0) return [{ kind: "replaced", what: "row", count: after.length }];
  const moved = gone.length + come.length === 0 && before.some(({ text }, i) => text !== after[i]?.text);
  return moved
    ? [{ kind: "reordered", what: "row", count: after.length }]
    : [...one("added", come), ...one("removed", gone)];
}
