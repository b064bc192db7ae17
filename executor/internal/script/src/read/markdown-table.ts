// Tables of data, native or made of ARIA roles, as Markdown.

import { childrenOf } from "../dom/tree";

const MOST_SPAN = 100;
/** A cell with more text than this is a column of the page's layout. */
const LONGEST_CELL = 2000;

const roleOf = (element: Element) => element.getAttribute("role") ?? "";
const isRow = (element: Element) => element.localName === "tr" || roleOf(element) === "row";
const isCell = (element: Element) =>
  /^t[dh]$/.test(element.localName) || /^(cell|gridcell|columnheader|rowheader)$/.test(roleOf(element));
const isHeader = (cell: Element) => cell.localName === "th" || roleOf(cell) === "columnheader";

export interface Grid {
  rows: Element[][];
  /** What the table holds besides its cells, such as its caption. */
  rest: Element[];
}

/** The cells of a table of data. A table that only lays out the page has none. */
export function gridOf(table: Element, shown: (element: Element) => boolean): Grid | undefined {
  const role = roleOf(table);
  if (role ? !/^(table|grid|treegrid)$/.test(role) : table.localName !== "table") return undefined;
  if (table.querySelector("table, iframe, frame")) return undefined;
  const rest: Element[] = [];
  const find = (parent: Element, wanted: (element: Element) => boolean): Element[] =>
    childrenOf(parent)
      .filter(shown)
      .flatMap((child) => {
        if (wanted(child)) return [child];
        const mark = rest.length;
        const found = find(child, wanted);
        if (found.length === 0) rest.splice(mark, rest.length, child);
        return found;
      });
  const rows = find(table, isRow).map((row) => find(row, isCell));
  const cells = rows.flat();
  if (rows.every((row) => row.length < 2) && !cells.some(isHeader)) return undefined;
  if (cells.some((cell) => (cell.textContent ?? "").length > LONGEST_CELL)) return undefined;
  return { rows, rest };
}

function spanOf(cell: Element, name: string): number {
  const span = Number.parseInt(cell.getAttribute(name) ?? cell.getAttribute(`aria-${name}`) ?? "", 10);
  return span > 0 ? span : 1;
}

/** Every row stands by itself: a cell that spans rows is repeated in each, and headers are joined by column. */
export function tableMarkdown(rows: Element[][], textOf: (cell: Element) => string): string {
  const heads = (row: Element[]) =>
    row.some(isHeader) && row.every((cell) => isHeader(cell) || !cell.textContent?.trim());
  const inHead = (row: Element[]) => row[0]?.parentElement?.parentElement?.localName === "thead";
  const firstBody = rows.findIndex((row) => !heads(row) && !inHead(row));
  const headRows = firstBody < 0 ? 1 : firstBody;

  const grid: string[][] = rows.map(() => []);
  for (const [y, row] of rows.entries()) {
    let x = 0;
    for (const cell of row) {
      while (grid[y]?.[x] !== undefined) x++;
      const text = textOf(cell).replaceAll("|", "\\|");
      const across = Math.min(spanOf(cell, "colspan"), MOST_SPAN);
      for (const line of grid.slice(y, y + spanOf(cell, "rowspan")))
        for (let i = 0; i < across; i++) line[x + i] = i === 0 || y < headRows ? text : "";
      x += across;
    }
  }
  const width = grid.reduce((most, line) => Math.max(most, line.length), 0);
  const format = (cell: (x: number) => string) => `| ${Array.from({ length: width }, (_, x) => cell(x)).join(" | ")} |`;
  const header = (x: number) =>
    [...new Set(grid.slice(0, headRows).map((line) => line[x]))].filter(Boolean).join(" / ");
  const body = grid.slice(headRows).filter((line) => line.some(Boolean));
  return [format(header), format(() => "---"), ...body.map((line) => format((x) => line[x] ?? ""))].join("\n");
}
