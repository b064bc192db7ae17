// The label that a person would read for a field that has no name: the text or the table cell beside it.

import { rendered } from "./layout";
import { controlRole } from "./role";
import { fold, hasWords, UNSPOKEN } from "./strings";
import { isElement, isText, parentOf } from "./tree";

const LONGEST = 80;
const FIELDS = "input:not([type=hidden]), select, textarea, [contenteditable], [role=combobox], [role=checkbox]";

type Side = "previousSibling" | "nextSibling";
type Read = (element: Element) => string;

/** The nearest text on one side of a node; null if another field comes first, whose text it would be. */
function textBeside(start: Node, side: Side, read: Read): string | null {
  let text = "";
  for (let node = start[side]; node; node = node[side]) {
    let piece = isText(node) ? node.data : "";
    if (isElement(node) && !UNSPOKEN.has(node.localName)) {
      if (node.localName === "br" || !rendered(node)) {
        if (node.localName === "br" && hasWords(text)) break;
        continue;
      }
      const taken = node instanceof HTMLLabelElement && node.control !== null;
      if (taken || node.matches(FIELDS) || node.querySelector(FIELDS) || controlRole(node) === "button") {
        return hasWords(text) ? fold(text) : null;
      }
      const block = !getComputedStyle(node).display.startsWith("inline");
      if (block && hasWords(text)) break;
      piece = read(node);
      if ((block || node.localName === "label") && hasWords(piece)) return piece;
    }
    text = side === "previousSibling" ? piece + text : text + piece;
  }
  return hasWords(text) ? fold(text) : "";
}

/** A label that is tied to nothing, before any other field on that side. */
function looseLabel(start: Element, side: "previousElementSibling" | "nextElementSibling", read: Read): string {
  for (let node = start[side], n = 0; node && n < 3; node = node[side], n++) {
    if (node.matches(FIELDS) || node.querySelector(FIELDS)) break;
    if (node instanceof HTMLLabelElement) return node.control || !rendered(node) ? "" : read(node);
  }
  return "";
}

function columnHeader(cell: HTMLTableCellElement, read: Read): string {
  const header = cell.closest("table")?.rows[0]?.cells[cell.cellIndex];
  const heads = header?.localName === "th" && header.nextElementSibling?.localName !== "td";
  return heads && header.parentElement !== cell.parentElement ? read(header) : "";
}

/** Where a row has ticks in several cells, each goes by its column. One in the first cell picks the row. */
function inMatrix(cell: HTMLTableCellElement): boolean {
  const others = [...(cell.parentElement?.children ?? [])].filter((each) => each !== cell);
  return cell.cellIndex > 0 && others.some((each) => each.querySelector("[type=checkbox], [type=radio]"));
}

function cellAbove(cell: HTMLTableCellElement, read: Read): string {
  const row = cell.parentElement?.previousElementSibling;
  const above = row instanceof HTMLTableRowElement && !row.querySelector(FIELDS) && row.cells[cell.cellIndex];
  return above ? read(above) : "";
}

/** Words follow their ticks, unless the last tick of the run has none after it. */
function wordsFollow(tick: Element, read: Read): boolean {
  let last = tick.parentElement?.lastElementChild;
  while (last && last !== tick && !last.matches(FIELDS)) last = last.previousElementSibling;
  return !last || Boolean(textBeside(last, "nextSibling", read));
}

export function nearbyLabel(field: Element, read: Read): string {
  const ticks = /^(checkbox|radio|switch)$/.test(controlRole(field));
  let node: Element | null = field;
  for (let level = 0; node && node !== document.body && level < 4; level++, node = parentOf(node)) {
    const start = node;
    const cell = node instanceof HTMLTableCellElement && !ticks ? node : undefined;
    const sides: Side[] = ticks ? ["nextSibling", "previousSibling"] : ["previousSibling"];
    if (ticks && level === 0 && !wordsFollow(field, read)) sides.reverse();
    const found = sides.map((side) => textBeside(start, side, read));
    const text = [
      cell && columnHeader(cell, read),
      ticks && node instanceof HTMLTableCellElement && inMatrix(node) && columnHeader(node, read),
      !ticks && looseLabel(node, "previousElementSibling", read),
      ...found,
      cell && cellAbove(cell, read),
      looseLabel(node, "nextElementSibling", read),
    ].find((each) => each && each.length <= LONGEST);
    if (text) return text.replace(/\s*[:：]$/, "");
    if (found.some((each) => each !== "") || node.localName === "tr" || node.localName === "form") break;
  }
  return "";
}
