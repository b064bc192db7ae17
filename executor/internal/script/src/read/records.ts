// The lists of a page: which record of which list an element is in, so that "the third one" can be counted.

import { memo } from "../dom/memo";
import { explicitRole } from "../dom/role";
import { childrenOf, parentOf } from "../dom/tree";

/** The field names are those of the Record message. */
export interface RecordFacts {
  list: number;
  position: number;
  count: number;
  title?: true;
  kind?: string;
}

interface Member {
  records: Element[];
  position: number;
}

/** A class that lays boxes out, which makes them alike without making them records. */
const LAYOUT = /^(row|col|container|wrap|grid|flex|clear|section|form|field|btn|tab|d-|[mp][trblxy]?-)|-[gu](-|$)/;
const TITLE = "h1, h2, h3, h4, h5, h6, dt, th, [role=heading], [role=rowheader], [class*=title], [class*=subject]";

function isTableRow(element: Element): boolean {
  return element.localName === "tr" || explicitRole(element) === "row";
}

/** What an element shares with the other records of its list; "" if it cannot be a record. */
function buildOf(element: Element): string {
  if (element instanceof HTMLFormElement) return ""; // its fields may hide any of its properties
  if (isTableRow(element)) {
    const holdsData = element.querySelector(":scope > td, [role=cell], [role=gridcell]") !== null;
    const aside = element.matches(":is(thead, tfoot) > *") || element.querySelector("table, th[scope=col]");
    return holdsData && !aside ? `row ${element.childElementCount}` : "";
  }
  if (/^(li|article|dt)$/.test(element.localName)) return element.localName;
  if (/^(listitem|article)$/.test(explicitRole(element))) return explicitRole(element);
  const [first, name = ""] = [element.firstElementChild, element.classList[0]];
  if (
    !first ||
    !name ||
    (LAYOUT.test(name) && !/item|card|entry/.test(name)) ||
    !/^(div|section|a)$|-/.test(element.localName)
  )
    return "";
  return `${element.localName}.${name} ${first.localName}`;
}

/** The records among a parent's children. A table's rows count on through all of its bodies. */
const membersOf = memo((parent: Element): Map<Element, Member> => {
  const children = parent instanceof HTMLTableElement ? parent.rows : childrenOf(parent);
  const members = new Map<Element, Member>();
  for (const [build, alike] of Map.groupBy(children, buildOf)) {
    const boxed = build.includes(".");
    if (!build || (boxed && alike.length < 2)) continue;
    const records = alike.filter((each) => each.checkVisibility());
    if (boxed && (records.length < 2 || records.some((each) => each.querySelector("h1, main, table")))) continue;
    for (const [i, record] of records.entries()) members.set(record, { records, position: i + 1 });
  }
  return members;
});

/** Records have lists within them, of tags or actions, so the outermost counts. Nothing outranks a table's row. */
const memberAround = memo((element: Element): Member | undefined => {
  const parent = parentOf(element);
  if (!parent || element === document.body) return undefined;
  const own = membersOf((element.localName === "tr" && element.closest("table")) || parent).get(element);
  if (own && isTableRow(element)) return own;
  const outer = memberAround(parent);
  return outer && (outer.records.length > 1 || !own || isTableRow(outer.records[0] as Element)) ? outer : own;
});

/** What the markup calls the records and their list. */
function kindOf(record: Element): string {
  const marks = [record, record.parentElement, record.closest("table")].flatMap((each) =>
    each && !(each instanceof HTMLFormElement) ? [each.id, ...each.classList] : [],
  );
  const words = marks.join(" ").match(/[A-Z]?[a-z]{3,}/g) ?? [];
  return [...new Set(words)].slice(0, 12).join(" ").toLowerCase();
}

/** Gives a function that places elements, and numbers the lists as it meets them. */
export function recordFinder(): (element: Element) => RecordFacts | undefined {
  const lists = new Map<Element[], number>();
  return (element) => {
    const member = memberAround(element);
    if (!member) return undefined;
    const { records, position } = member;
    const record = records[position - 1] as Element;
    const known = lists.get(records);
    const facts: RecordFacts = { list: known ?? lists.size + 1, position, count: records.length };
    if (!known) {
      lists.set(records, facts.list);
      facts.kind = kindOf(record) || undefined;
    }
    const title = element.localName === "a" && (element.closest(TITLE) ?? element.querySelector(TITLE));
    if (title && record.contains(title)) facts.title = true;
    return facts;
  };
}
