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

function columnHeader(field: Element, read: Read): string {
  const cell = field.closest("td");
  const header = cell?.closest("table")?.rows[0]?.cells[cell.cellIndex];
  return header?.localName === "th" && header.parentElement !== cell?.parentElement ? read(header) : "";
}

export function nearbyLabel(field: Element, read: Read): string {
  const ticks = /^(checkbox|radio|switch)$/.test(controlRole(field));
  const sides: Side[] = ticks ? ["nextSibling", "previousSibling"] : ["previousSibling"];
  let node: Element | null = field;
  for (let level = 0; node && node !== document.body && level < 4; level++, node = parentOf(node)) {
    const header = node.localName === "td" && !ticks ? columnHeader(field, read) : "";
    if (header) return header;
    const start = node;
    const found = sides.map((side) => textBeside(start, side, read));
    const text = found.find((each) => each && each.length <= LONGEST);
    if (text) return text.replace(/\s*[:：]$/, "");
    if (found.some((each) => each !== "") || node.localName === "tr" || node.localName === "form") break;
  }
  return "";
}
