// The label that a person would read for a control that has no name: the text beside it, above it or in its column.

import { placeOf, type Rect, rectOf, rendered, styleOf, surfaceOf } from "../dom/layout";
import { memo } from "../dom/memo";
import { nameOf, spokenText } from "../dom/name";
import { controlRole, takesText } from "../dom/role";
import { fold, hasWords, UNSPOKEN } from "../dom/strings";
import { closest, is, isElement, isText, parentOf } from "../dom/tree";
import { frameOf } from "./dropdown";
import { withoutPictures } from "./glyphs";
import { fainter, joined, type Line, linesIn } from "./lines";
import { seenRole } from "./look";
import { alike, marksOf } from "./marks";
import { level } from "./paint";

export interface Label {
  text: string;
  description?: string;
  /** Whether the page means it for a label, and it is not just the nearest text. */
  firm?: boolean;
  /** What draws it; absent for bare text. */
  holder?: Element;
}

export const NO_LABEL: Label = { text: "" };
const LONGEST = 80;
const FIELDS =
  "input:not([type=hidden]), select, textarea, [contenteditable], [role=combobox], [role=checkbox], [role=switch], [role=slider]";

/** What a field's value begins with, drawn before the field. */
const AFFIX = /^(https?:\/\/\S*|www\.|\+\d{1,3})$/;
const STATUS = /^(on|off|enabled|disabled|active|inactive|yes|no|已?(开启|关闭|启用|停用|禁用))$/i;

type Side = "previousSibling" | "nextSibling";

/** Splits a box's text into its label and the fainter lines that explain it. */
export function labelIn(box: Element): Label {
  const [first, ...rest] = linesIn(box);
  const explains = (line: Line) =>
    !level(rectOf(line.holder), rectOf((first as Line).holder)) || line.holder.localName === "small";
  const from = first
    ? rest.findIndex(
        (line) =>
          (fainter(line, first) && (explains(line) || line.holder.parentElement === first.holder)) ||
          (explains(line) && /[.。]$/.test(line.text)),
      )
    : -1;
  const holder = first?.holder ?? box;
  const firm = [box, holder].some(
    (each) => /^(label|dt|legend)$/.test(each.localName) || /\blabel\b/.test(marksOf(each)),
  );
  if (!first || from < 0) return { text: withoutPictures(spokenText(box)), firm, holder: box };
  return { text: joined([first, ...rest.slice(0, from)]), description: joined(rest.slice(from)), firm, holder: box };
}

/** Whether a native control is kept only to hold the value of the widget that stands for it. */
function retired(control: Element): boolean {
  const { left, right } = rectOf(control);
  return !placeOf(surfaceOf(control)).reachable || right - left <= 1;
}

const fieldsIn = memo((box: Element) => [...box.querySelectorAll(FIELDS)].filter(rendered));

function holdsControl(box: Element, like: Element): boolean {
  if (is(box, FIELDS) || controlRole(box) === "button" || fieldsIn(box).length > 0) return true;
  const name = controlRole(like) ? undefined : like.classList[0];
  return name !== undefined && (alike(like, box) || box.getElementsByClassName(name).length > 0);
}

/** The nearest text on one side of a node; null if another control comes first, whose text it would be. */
function textBeside(start: Node, side: Side, control: Element): Label | null {
  let text = "";
  let holder: Element | undefined;
  const found = (): Label => ({ text: withoutPictures(fold(text)), holder });
  for (let node = start[side]; node; node = node[side]) {
    let piece = isText(node) ? node.data : "";
    if (isElement(node) && !UNSPOKEN.has(node.localName)) {
      if (node.localName === "br" || !rendered(node)) {
        if (node.localName === "br" && hasWords(text)) break;
        continue;
      }
      const tied = node instanceof HTMLLabelElement ? node.control : null;
      if (
        (tied && !retired(tied)) ||
        (holdsControl(node, control) && !(node instanceof HTMLSelectElement && retired(node)))
      )
        return hasWords(text) ? found() : null;
      const block = !styleOf(node).display.startsWith("inline");
      if (block && hasWords(text)) break;
      const label = labelIn(node);
      if (AFFIX.test(label.text)) continue;
      if ((block || node.localName === "label") && hasWords(label.text)) return explained(label, start, side, control);
      piece = label.text && ` ${label.text} `;
      holder ??= piece ? node : undefined;
    }
    text = side === "previousSibling" ? piece + text : text + piece;
  }
  return hasWords(text) ? found() : NO_LABEL;
}

/** What stands just before a control may only explain the label above it. */
function explained(label: Label, start: Node, side: Side, control: Element): Label {
  const above = side === "previousSibling" && !label.firm && !label.description && label.holder?.previousElementSibling;
  if (!above || above === start || !rendered(above) || holdsControl(above, control)) return label;
  const [head, note] = [linesIn(above), linesIn(label.holder as Element)[0]];
  const called = /\b(desc|description|help|hint|sub|subtitle|note)\b/.test(marksOf(label.holder));
  const heads =
    head.length === 1 &&
    note &&
    (called || (!/^h[1-3]$/.test(above.localName) && fainter(note, head[0] as Line) && /[.。]$/.test(note.text)));
  return heads ? { ...labelIn(above), description: label.text, firm: true } : label;
}

/** A label that is tied to nothing, before any other control on that side. */
function looseLabel(start: Element, side: "previousElementSibling" | "nextElementSibling", control: Element): Label {
  for (let node = start[side], n = 0; node && n < 3; node = node[side], n++) {
    if (holdsControl(node, control)) break;
    if (node instanceof HTMLLabelElement) return node.control || !rendered(node) ? NO_LABEL : labelIn(node);
  }
  return NO_LABEL;
}

function columnHeader(cell: HTMLTableCellElement): Label {
  const header = cell.closest("table")?.rows[0]?.cells[cell.cellIndex];
  const heads = header?.localName === "th" && header.nextElementSibling?.localName !== "td";
  return heads && header.parentElement !== cell.parentElement
    ? { text: withoutPictures(spokenText(header)) }
    : NO_LABEL;
}

/** Where a row has ticks in several cells, each goes by its column. One in the first cell picks the row. */
function inMatrix(cell: HTMLTableCellElement, control: Element): boolean {
  const others = [...(cell.parentElement?.children ?? [])].filter((each) => each !== cell);
  const like = control.classList[0] && !controlRole(control) ? `, .${CSS.escape(control.classList[0])}` : "";
  return (
    cell.cellIndex > 0 &&
    others.some((each) => each.querySelector(`[type=checkbox], [type=radio], [role=switch]${like}`))
  );
}

function cellAbove(cell: HTMLTableCellElement): Label {
  const row = cell.parentElement?.previousElementSibling;
  const above = row instanceof HTMLTableRowElement && !row.querySelector(FIELDS) && row.cells[cell.cellIndex];
  return above ? labelIn(above) : NO_LABEL;
}

/** Words follow their ticks, unless the last tick of the run has none after it. */
function wordsFollow(tick: Element): boolean {
  let last = tick.parentElement?.lastElementChild;
  while (last && last !== tick && !last.matches(FIELDS) && !alike(tick, last)) last = last.previousElementSibling;
  return !last || Boolean(textBeside(last, "nextSibling", tick)?.text);
}

const stacked = (a: Rect, b: Rect) => a.left < b.right && b.left < a.right;

/** The line that a grid or a float puts just left of a control, or else just above it. */
function placedBy(control: Element, box: Rect): Label {
  for (let scope = parentOf(control), up = 0; scope && up < 5 && !is(scope, "tr, li"); scope = parentOf(scope), up++) {
    if (scope.childElementCount > 60 || fieldsIn(scope).length > 60) break;
    const others = fieldsIn(scope)
      .filter((each) => each !== control && !control.contains(each))
      .map(rectOf);
    const gapTo = ({ holder }: Line) => {
      const at = rectOf(holder);
      if (level(at, box) && at.right <= box.left + 2)
        return others.some((other) => level(other, box) && other.left >= at.right - 2 && other.right <= box.left + 2)
          ? Infinity
          : (box.left - at.right) / 20;
      const gap = box.top - at.bottom;
      const beside = others.some((other) => level(other, at));
      return Math.abs(at.left - box.left) <= 16 && gap >= -2 && gap <= 16 && !beside ? gap + 10 : Infinity;
    };
    const free = ({ holder }: Line) =>
      !holder.contains(control) &&
      styleOf(holder).cursor !== "pointer" &&
      !closest(
        holder,
        (each) =>
          each === control ||
          controlRole(each) !== "" ||
          (alike(control, each) && each.classList.length > 0) ||
          (each instanceof HTMLLabelElement && each.control !== null),
      );
    const [best] = linesIn(scope)
      .filter((line) => gapTo(line) <= 30 && free(line))
      .sort((a, b) => gapTo(a) - gapTo(b));
    if (best) return best.text.length <= LONGEST ? { ...labelIn(best.holder), text: best.text } : NO_LABEL;
    // What lies outside one of a run of like boxes is about all of them, or none.
    const repeated =
      scope.classList.length > 0 &&
      (alike(scope, scope.nextElementSibling) || alike(scope, scope.previousElementSibling));
    if (is(scope, "form, dialog, body") || (repeated && linesIn(scope).length > 0)) break;
  }
  return NO_LABEL;
}

/** The few words that follow a field in a box of the two: drawn over it, or `under` it. */
function captionAfter(field: Element, under: boolean): Label {
  const next = field.nextElementSibling;
  if (!next || field.previousElementSibling || holdsControl(next, field) || controlRole(next)) return NO_LABEL;
  const [at, box, label] = [rectOf(next), rectOf(field), labelIn(next)];
  const placed = under
    ? at.top >= box.bottom - 2 && at.top <= box.bottom + 12
    : level(at, box) && at.right <= box.right;
  const brief =
    label.text.length <= 30 &&
    !/[.。]$/.test(label.text) &&
    !/\b(error|invalid|help|hint|prefix)\b/.test(marksOf(next));
  return placed && brief && Math.abs(at.left - box.left) <= 20 && /\p{L}{2}/u.test(label.text) ? label : NO_LABEL;
}

function search(control: Element, ticks: boolean): Label {
  const box = rectOf(frameOf(control) ?? surfaceOf(control));
  const adjoins = ({ holder }: Label) => {
    const at = holder && rectOf(holder);
    return !at || box.right === box.left || level(at, box) || (stacked(at, box) && (at.bottom <= box.bottom || !ticks));
  };
  let node: Element | null = frameOf(control) ?? control;
  for (let up = 0; node && node !== document.body && up < 7; up++, node = parentOf(node)) {
    const start = node;
    const before = start.previousElementSibling;
    if (before instanceof HTMLSelectElement && retired(before) && nameOf(before))
      return { text: nameOf(before), firm: true };
    const cell = node instanceof HTMLTableCellElement ? node : undefined;
    const sides: Side[] = ticks ? ["nextSibling", "previousSibling"] : ["previousSibling"];
    if (ticks && up === 0 && !wordsFollow(control)) sides.reverse();
    const found = sides.map((side) => textBeside(start, side, control));
    const lined = found.filter((each) => each?.text && (!each.holder || level(rectOf(each.holder), box)));
    const label = [
      cell && (!ticks || inMatrix(cell, control)) && columnHeader(cell),
      !ticks && looseLabel(node, "previousElementSibling", control),
      ...lined,
      ...found,
      cell && !ticks && cellAbove(cell),
      looseLabel(node, "nextElementSibling", control),
    ].find((each) => each && hasWords(each.text) && each.text.length <= LONGEST && adjoins(each));
    // Beside a column of fields stands a column of labels.
    const column = label && !label.description ? label.holder : undefined;
    if (column && linesIn(column).length > 1 && level(rectOf(column), box) && fieldsIn(node).length > 1) break;
    // Only a label that is meant for one reaches over many boxes.
    if (label) return up < 4 || label.firm ? label : NO_LABEL;
    if (found.some((each) => each !== NO_LABEL) || is(node, "tr, form")) break;
  }
  return placedBy(control, box);
}

function tidy(label: Label): Label {
  const text = label.text.replace(/^\* ?| ?\*?[:：]? ?\*?$/g, "");
  return { ...label, text, firm: label.firm || text !== label.text };
}

export const labelBeside = memo((control: Element): Label => {
  const found = search(control, false);
  const lies = (under: boolean) => (takesText(control) ? captionAfter(control, under) : NO_LABEL);
  return tidy(found.text ? found : ([false, true].map(lies).find(({ text }) => text) ?? found));
});

/** A tick's words may also follow it. A switch may have its state in a word beside it, and its label further off. */
export const labelOfTick = memo((control: Element): Label => {
  const near = search(control, true);
  const pair = seenRole(control) === "switch" && STATUS.test(near.text) && parentOf(control);
  const far = pair && linesIn(pair).length === 1 ? search(pair, false) : NO_LABEL;
  return tidy(far.holder && level(rectOf(far.holder), rectOf(control)) ? far : near);
});
