// The text of a list's records, piece by piece. The observer sorts the pieces into columns.

import { centre, type Rect, rectOf, rendered } from "../dom/layout";
import { memo } from "../dom/memo";
import { statedName } from "../dom/name";
import { explicitRole } from "../dom/role";
import { attribute, cut } from "../dom/strings";
import { childrenOf, parentOf } from "../dom/tree";
import { joined, type Line, linesIn, unpressedLines } from "../see/lines";
import { marksOf } from "../see/marks";
import { heightOf, widthOf } from "../see/paint";
import { isTableRow, titleOf } from "../see/title";
import { drawnAsHead, GRID, HEADER, type PageRecord, spanningInto } from "./records";
import { titles } from "./row-changes";

/** The field names are those of the messages Cell and Run. */
interface Cell {
  text: string;
  x: number;
  width?: number;
  key?: string;
}

export interface Run {
  number: number;
  name?: string;
  heads: Cell[];
  records: { title?: string; cells: Cell[] }[];
}

const LONGEST_CELL = 300;
const TALLEST_HEAD = 80;

const middleOf = (element: Element) => Math.round(centre(rectOf(element)).x);

function cellsOfRow(row: Element): Element[] {
  const spanning = spanningInto(row);
  return spanning.length === 0
    ? childrenOf(row)
    : [...spanning, ...childrenOf(row)].sort((a, b) => middleOf(a) - middleOf(b));
}

/** The boxes side by side in a row, through any that only wrap it. */
function cellsIn(row: Element): Element[] {
  const cells = childrenOf(row).filter((cell) => rendered(cell) && widthOf(rectOf(cell)) > 0);
  return cells.length === 1 ? cellsIn(cells[0] as Element) : cells;
}

/** Whether a box of no stated role lies just over a record, with a cell over each of the record's. */
function headsColumnsOf(box: Element, record: Element): boolean {
  const gap = rectOf(record).top - rectOf(box).bottom;
  if (gap < -2 || gap > 40 || heightOf(rectOf(box)) > TALLEST_HEAD) return false;
  const [heads, cells] = [cellsIn(box).map(rectOf), cellsIn(record).map(rectOf)];
  const over = (head: Rect) =>
    cells.some((cell) => Math.abs(cell.left - head.left) <= 20 && Math.abs(cell.right - head.right) <= 24);
  if (heads.length < (HEADER.test(marksOf(box)) ? 2 : 3)) return false;
  const aligned = heads.filter(over).length;
  return (
    aligned >= Math.max(2, 0.6 * heads.length) &&
    linesIn(box).length > 1 &&
    !box.querySelector("h1, h2, h3, select, input[type=text]")
  );
}

/** The cells of the row that heads some records. A grid may keep it in a box, or a table, of its own. */
function headsOf([first, ...rest]: PageRecord): Element[] {
  if (!first) return [];
  if (rest.length > 0 && isTableRow(first))
    return [...(first.closest(GRID)?.querySelectorAll("[role=columnheader]") ?? [])].filter(rendered);
  if (rest.length > 0) {
    const top = childrenOf(parentOf(first) as Element).slice(0, rest.length + 1);
    return top.includes(first) ? [] : top;
  }
  for (let box: Element | null = first, up = 0; box && up < 10 && box !== document.body; box = parentOf(box), up++) {
    let before = box.previousElementSibling;
    while (before && (!rendered(before) || (heightOf(rectOf(before)) <= TALLEST_HEAD && linesIn(before).length === 0)))
      before = before.previousElementSibling;
    if (!before) continue;
    if (!isTableRow(first)) return headsColumnsOf(before, first) ? cellsIn(before) : [];
    const marked = "th:not([scope=row]), [role=columnheader]";
    const rows = [before, ...before.querySelectorAll("tr, [role=row]")].filter((row) => isTableRow(row));
    const row = rows.findLast(
      (each) => each.querySelector(marked) || each.parentElement?.localName === "thead" || drawnAsHead(each),
    );
    if (row) return cellsOfRow(row).filter(rendered);
    if (up === 0 && isTableRow(before)) continue;
    return headsColumnsOf(before, first) ? cellsIn(before) : [];
  }
  return [];
}

/** What the markup calls a line: the class of the nearest box that has one. */
function keyOf({ holder }: Line, record: Element, index: number): string {
  for (let box: Element | null = holder; box && box !== record; box = parentOf(box)) {
    const key = attribute(box, "data-label") || marksOf(box).split(" ")[0];
    if (key) return key;
  }
  return `#${index}`;
}

export function describeRun(number: number, records: PageRecord[]): Run | undefined {
  const first = records[0] as PageRecord;
  // One box is no list, and the terms of a glossary have no fields.
  const lone = records.length === 1 && first.length === 1 && !isTableRow(first[0] as Element);
  if (lone || first[0]?.localName === "dt") return undefined;
  const heads = headsOf(first).map((head) => ({
    text: joined(linesIn(head)) || statedName(head),
    x: middleOf(head),
    width: Math.round(widthOf(rectOf(head))),
  }));
  const cellsOf = memo((record: PageRecord): Cell[] => {
    const row = record[0] as Element;
    if (record.length === 1 && !isTableRow(row))
      return unpressedLines(row).map((line, i) => ({
        text: cut(line.text, LONGEST_CELL),
        x: heads.length > 0 ? middleOf(line.holder) : 0,
        key: keyOf(line, row, i),
      }));
    const boxes = isTableRow(row)
      ? record.flatMap(cellsOfRow).filter((box) => explicitRole(box) || box.checkVisibility())
      : record;
    return boxes.flatMap((box, i) => {
      const text = cut(joined(unpressedLines(box)), LONGEST_CELL);
      if (heads.length === 0) return text ? { text, x: 0, key: `#${i}` } : [];
      return text
        ? { text, x: (record.length === 1 && boxes.length === heads.length ? heads[i]?.x : undefined) ?? middleOf(box) }
        : [];
    });
  });
  const showsCode = (record: PageRecord) => record[0]?.querySelector("pre");
  if (heads.length === 0 && records.slice(0, 20).some(showsCode)) return undefined;
  // A menu's entries have nothing to say but their names.
  const telling = (record: PageRecord) =>
    cellsOf(record).length > 1 || (record[0] as Element).querySelector("button, input, select");
  if (heads.length === 0 && (records.length < 2 || !records.slice(0, 20).some(telling))) return undefined;
  const described = records.map((record) => {
    const cells = cellsOf(record);
    const title =
      (isTableRow(record[0] as Element) || record.length === 1 ? titleOf(record[0] as Element)?.text : undefined) ??
      cells[0]?.text;
    if (title) titles.set(record[0] as Element, title);
    return { title: title && cut(title, LONGEST_CELL), cells };
  });
  return { number, heads, records: described };
}
