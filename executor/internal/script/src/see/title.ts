// The line by which a person calls a row or a card.

import { styleOf } from "../dom/layout";
import { memo } from "../dom/memo";
import { explicitRole } from "../dom/role";
import { hasWords } from "../dom/strings";
import { closest } from "../dom/tree";
import { type Line, linesIn } from "./lines";
import { marksOf } from "./marks";
import { px } from "./paint";

const ORNAMENT = /\b(avatar|badge|tag|chip|pill|count|status|icon|initials|date|time|brand|logo)s?(?= |$)/;
const MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\\.?";
const DATE = new RegExp(
  `^(\\d{1,4}[-/.年月]){2}\\d|^${MONTH} \\d{1,2}\\b|^\\d{1,2} ${MONTH}( \\d|$)|^\\d+:\\d\\d|\\bago$`,
  "i",
);

export function isTableRow(element: Element): boolean {
  return element.localName === "tr" || explicitRole(element) === "row";
}

/** How fit a line is to be a title. Weight and colour are left out: they change as a record is read or chosen. */
function merit({ text, holder }: Line, record: Element): number {
  const inside = (test: (each: Element) => boolean) =>
    closest(holder, (each) => each === record || test(each)) !== record;
  const called = (marks: RegExp) => inside((each) => marks.test(marksOf(each)));
  if (inside((each) => each.localName === "button") || ORNAMENT.test(marksOf(holder))) return -3;
  if (DATE.test(text) || /^\p{Lu}{1,2}$/u.test(text)) return -2;
  if (!/\p{L}|#\d|\d{3}/u.test(text) || /^[-+]?\p{Sc}|\d[.,]\d\d$/u.test(text)) return -1;
  if (inside((each) => /^(h[1-6]|dt|th)$/.test(each.localName) || /heading|rowheader/.test(explicitRole(each))))
    return 300;
  if (isTableRow(record)) return /\p{L}|#/u.test(text) ? 2 : 1;
  if (called(/(?<!sub-)\b(title|subject|headline)(-(text|line|label|link))?(?= |$)/)) return 200;
  return called(/\bname(?= |$)/) ? 100 : px(styleOf(holder).fontSize);
}

export const titleOf = memo((record: Element): Line | undefined => {
  const lines = linesIn(record);
  if (lines.length < 2) return lines[0];
  let best: Line | undefined;
  let most = -Infinity;
  for (const line of lines.slice(0, 12)) {
    const fit = merit(line, record);
    if (fit > most) [best, most] = [line, fit];
    if (most >= 2 && isTableRow(record)) break;
  }
  return best;
});

/** A row stays one while the pointer hides some of its text. */
const titled = new WeakSet<Element>();

export const isTitled = (control: Element): boolean => titled.has(control);

/** The title of a control that is a row or a card, and not a few words with a count. */
export const ownTitleOf = memo((control: Element): Line | undefined => {
  if (control.firstElementChild === null) return undefined;
  const lines = linesIn(control);
  const worded = lines.filter(({ text }) => /\p{L}{3}|\p{Script=Han}/u.test(text));
  const length = lines.reduce((sum, { text }) => sum + text.length, 0);
  const pieces = Math.max(
    lines.length,
    [...control.children].filter((child) => hasWords(child.textContent ?? "")).length,
  );
  const dated =
    worded.length > 0 && lines.some(({ text }) => DATE.test(text)) && !lines.every(({ text }) => DATE.test(text));
  const portrayed = lines.length > 2 && /^\p{Lu}{2}$/u.test(lines[0]?.text ?? "");
  if (isTableRow(control) || dated || portrayed || (worded.length > 1 && (pieces > 2 || length > 40)))
    titled.add(control);
  return lines.length > 1 && titled.has(control) ? titleOf(control) : undefined;
});
