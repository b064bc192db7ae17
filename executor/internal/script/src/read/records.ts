// The lists of a page: which record of which list an element is in, so that "the third one" can be counted.

import { rectOf, styleOf } from "../dom/layout";
import { memo } from "../dom/memo";
import { explicitRole } from "../dom/role";
import { childrenOf, is, parentOf } from "../dom/tree";
import { linesIn } from "../see/lines";
import { marksOf } from "../see/marks";
import { heightOf } from "../see/paint";
import { isTableRow } from "../see/title";
import { keyOf, looksClickable } from "./clickable";

/** The field names are those of the Record message. */
export interface RecordFacts {
  list: number;
  position: number;
  count: number;
  title?: true;
  kind?: string;
}

/** A record is one element; or a row's cells, in a grid with no box for each row; or its parts, where columns are pinned. */
export type PageRecord = Element[];

interface Member {
  records: PageRecord[];
  position: number;
}

/** A class that lays boxes out, which makes them alike without making them records. */
const LAYOUT =
  /^(view|css-|sc-|Mui(Box|Stack|Grid)|(el|ant|layui|ivu|arco|[nqv])-(col|row|form)(-|$)|row|col|container|wrap|grid|flex|clear|section|form|field|btn|tab|d-|[mp][trblxy]?-)|-[gu](-|$)/;
const TITLE = "h1, h2, h3, h4, h5, h6, dt, th, [role=heading], [role=rowheader], [class*=title], [class*=subject]";

export const HEADER = /\b(head|header|heading|thead|th)(-(row|cell))?(?= |$)/;
/** A class of the boxes that hold records, and are none. */
const HOLDER = /\b(section|group|panel|pane|column|lane|list|fieldset|sidebar)(?= |$)/;
const TALLEST = 600;

/** Boxes that only their layout makes alike are records if each is pressed or has a key, or if there are many. */
function recordByUse(element: Element): boolean {
  if (keyOf(element) || looksClickable(element, false)) return true;
  const siblings = element.parentElement?.children;
  const many =
    siblings &&
    siblings.length > 2 &&
    siblings[1]?.className === siblings[2]?.className &&
    siblings[1]?.className === element.className;
  if (!many || holdsChapters(element.parentElement as Element)) return false;
  return (
    !element.querySelector("input:not([type=checkbox]), select, textarea, label, pre") && linesIn(element).length > 1
  );
}

/** Whether a box's children are the long parts of a text. */
const holdsChapters = memo((box: Element) => childrenOf(box).some((child) => heightOf(rectOf(child)) > TALLEST));

/** A column or a section of a form: fields, one over another. */
function isFormPart(box: Element): boolean {
  return (
    heightOf(rectOf(box)) > 150 &&
    box.querySelectorAll("input:not([type=hidden]), select, textarea, [role=combobox]").length > 2
  );
}

const spansIn = memo((section: Element): Map<Element, Element[]> => {
  const spans = new Map<Element, Element[]>();
  for (const cell of section.querySelectorAll<HTMLTableCellElement>(":scope > tr > [rowspan]")) {
    let row = cell.parentElement?.nextElementSibling;
    for (let n = 1; row && n < cell.rowSpan; n++, row = row.nextElementSibling)
      spans.set(row, [...(spans.get(row) ?? []), cell]);
  }
  return spans;
});

/** The cells of the rows above that reach down into a row. */
export function spanningInto(row: Element): Element[] {
  return (row.parentElement && spansIn(row.parentElement).get(row)) ?? [];
}

/** Whether a table's first row is its head by looks alone: bold words over rows that are not. */
export function drawnAsHead(row: Element): boolean {
  if (
    !(row instanceof HTMLTableRowElement) ||
    row.previousElementSibling ||
    row.rowIndex !== 0 ||
    !row.nextElementSibling
  )
    return false;
  const bold = (each: Element) => linesIn(each).every(({ holder }) => Number(styleOf(holder).fontWeight) >= 600);
  const worded = linesIn(row).length > 1 && !/\d/.test(row.textContent ?? "") && !looksClickable(row, false);
  return worded && bold(row) && !bold(row.nextElementSibling) && !row.querySelector("input, button");
}

/** What an element shares with the other records of its list; "" if it cannot be a record. */
function buildOf(element: Element): string {
  if (element instanceof HTMLFormElement) return ""; // its fields may hide any of its properties
  if (isTableRow(element)) {
    const holdsData = element.querySelector(":scope > td, [role=cell], [role=gridcell]") !== null;
    const aside =
      element.matches(":is(thead, tfoot) > *, [aria-hidden=true]") ||
      element.querySelector("table, th[scope=col], :scope > th + td + th");
    return holdsData && !aside && !drawnAsHead(element)
      ? `row ${element.childElementCount + spanningInto(element).length}`
      : "";
  }
  if (/^(li|article|dt)$/.test(element.localName)) return element.localName;
  if (/^(listitem|article)$/.test(explicitRole(element))) return explicitRole(element);
  // A badge at the head of one card does not set it apart.
  const badged = element.childElementCount > 3 && element.querySelector(":scope > span:first-child + :not(span)");
  const [first, name = ""] = [badged || element.firstElementChild, element.classList[0]];
  if (!first || !/^(div|section|a)$|-/.test(element.localName) || HEADER.test(marksOf(element))) return "";
  const byClass = name && (!LAYOUT.test(name) || /item|card|entry/.test(name));
  if (
    byClass &&
    HOLDER.test(marksOf(element).split(" ")[0] ?? "") &&
    element.querySelector("ul, ol, [class*=item], [class*=row], [class*=card]")
  )
    return "";
  if (byClass) return `${element.localName}.${name} ${/(card|item|entry|row)$/.test(name) ? "" : first.localName}`;
  return recordByUse(element) ? `${element.localName}.${keyOf(element) || element.className} ${first.localName}` : "";
}

/** The rows of a grid whose children are its cells. The first row heads them if it is set apart. */
function gridRows(parent: Element, children: Element[]): PageRecord[] {
  const style = children.length >= 6 ? styleOf(parent) : undefined;
  const columns = style?.display.endsWith("grid") ? style.gridTemplateColumns.split(" ").length : 0;
  if (
    columns < 3 ||
    children.length < 2 * columns ||
    children.length % columns !== 0 ||
    children.some((cell) => linesIn(cell).length > 1 && cell.querySelector("div, p, h2, h3, h4, img"))
  )
    return [];
  const rows = Array.from({ length: children.length / columns }, (_, i) =>
    children.slice(i * columns, (i + 1) * columns),
  );
  const weight = (row: PageRecord) =>
    Math.min(...row.flatMap((cell) => linesIn(cell).map(({ holder }) => Number(styleOf(holder).fontWeight))));
  const [top, next] = rows as [PageRecord, PageRecord];
  return top.every((cell) => HEADER.test(marksOf(cell))) || weight(top) > weight(next) ? rows.slice(1) : [];
}

export const GRID = "[role=grid], [role=treegrid]";

/** The rows of a grid that numbers them. It may draw them in any order, and each in several parts. */
function numberedRows(grid: Element): PageRecord[] {
  const rows = [...grid.querySelectorAll("[role=row][aria-rowindex]")].filter(
    (row) => buildOf(row) && row.checkVisibility(),
  );
  const byNumber = Map.groupBy(rows, (row) => Number(row.getAttribute("aria-rowindex")));
  return [...byNumber].sort(([a], [b]) => a - b).map(([, parts]) => parts);
}

/** The records among a parent's children. A table's rows count on through all of its bodies. */
const membersOf = memo((parent: Element): Map<Element, Member> => {
  const children = parent instanceof HTMLTableElement ? [...parent.rows] : childrenOf(parent);
  const members = new Map<Element, Member>();
  const admit = (records: PageRecord[]) => {
    for (const [i, record] of records.entries())
      for (const part of record) members.set(part, { records, position: i + 1 });
  };
  admit(parent.hasAttribute("role") && is(parent, GRID) ? numberedRows(parent) : gridRows(parent, children));
  for (const [build, alike] of members.size > 0 ? [] : Map.groupBy(children, buildOf)) {
    const boxed = build.includes(".");
    if (!build || (boxed && alike.length < 2)) continue;
    const records = alike.filter((each) => each.checkVisibility() || styleOf(each).display === "contents");
    const holdsMore = (each: Element) =>
      each.querySelector("h1, main, table") || heightOf(rectOf(each)) > TALLEST || isFormPart(each);
    if (!boxed || (records.length > 1 && !records.some(holdsMore))) admit(records.map((record) => [record]));
  }
  return members;
});

/** Records have lists within them, of tags or actions, so the outermost counts. Nothing outranks a table's row. */
export const memberAround = memo((element: Element): Member | undefined => {
  const parent = parentOf(element);
  if (!parent || element === document.body) return undefined;
  const outer = memberAround(parent);
  const row = isTableRow(element);
  const settled = outer && (outer.records.length > 1 || isTableRow(outer.records[0]?.[0] as Element));
  if (settled && !row) return outer;
  const numbered = row && element.hasAttribute("aria-rowindex") && element.closest(GRID);
  return (
    membersOf(numbered || (element.localName === "tr" && element.closest("table")) || parent).get(element) ?? outer
  );
});

/** What the markup calls the records and their list. */
function kindOf(record: Element): string {
  const marks = [record, record.parentElement, record.closest("table")].flatMap((each) =>
    each && !(each instanceof HTMLFormElement) ? [each.id, ...each.classList] : [],
  );
  const words = marks.join(" ").match(/[A-Z]?[a-z]{3,}/g) ?? [];
  return [...new Set(words)].slice(0, 12).join(" ").toLowerCase();
}

/** Numbers the lists as they are met. */
export class Lists {
  private readonly numbers = new Map<PageRecord[], number>();

  number(records: PageRecord[]): number {
    if (!this.numbers.has(records)) this.numbers.set(records, this.numbers.size + 1);
    return this.numbers.get(records) as number;
  }

  all(): [PageRecord[], number][] {
    return [...this.numbers];
  }

  place(element: Element): RecordFacts | undefined {
    const member = memberAround(element);
    if (!member) return undefined;
    const { records, position } = member;
    const record = records[position - 1]?.[0] as Element;
    const kind = this.numbers.has(records) ? undefined : kindOf(record) || undefined;
    const facts: RecordFacts = { list: this.number(records), position, count: records.length, kind };
    const title = element.localName === "a" && (element.closest(TITLE) ?? element.querySelector(TITLE));
    if (title && record.contains(title)) facts.title = true;
    return facts;
  }
}
