// The values that a page shows under a label, as a record's own page does.

import { rectOf, rendered, styleOf } from "../dom/layout";
import { cut, fold, hasWords } from "../dom/strings";
import { childNodesOf, childrenOf, firstElementOf, isElement, isText } from "../dom/tree";
import { fainter, joined, type Line, linesIn } from "../see/lines";
import { alike, marksOf } from "../see/marks";
import { level, px } from "../see/paint";

export interface LabelledValue {
  label: string;
  value: string;
}

const LONGEST_LABEL = 50;

function labelLine(element: Element): Line | undefined {
  const short = element.childElementCount <= 2 && (element.textContent ?? "").trim().length <= 2 * LONGEST_LABEL;
  const [line, other] = short && rendered(element) ? linesIn(element) : [];
  return line &&
    !other &&
    line.text.length <= LONGEST_LABEL &&
    /\p{L}/u.test(line.text) &&
    !/\p{L}{4}[.。]$/u.test(line.text)
    ? line
    : undefined;
}

function markedAsLabel(element: Element): boolean {
  const tag = element.localName;
  if (tag === "th") return element.nextElementSibling?.localName === "td";
  if (element instanceof HTMLLabelElement) return element.control === null;
  const called = /\b(label|key|term|lbl)(?= |$)/.test(marksOf(element));
  return tag === "dt" || called || (element.childElementCount === 0 && /[:：]\s*$/.test(element.textContent ?? ""));
}

/** Of two boxes side by side or one over the other, whether the first is set as a label. */
function drawnAsLabel(box: Element, label: Line, value: Element): boolean {
  const [first] = linesIn(value);
  if (!first || /\d/.test(label.text) || /^(h[1-6]|a|button|p)$/.test(label.holder.localName)) return false;
  if (/\bvalue\b/.test(marksOf(value))) return true;
  const repeated = alike(box, box.nextElementSibling) || alike(box, box.previousElementSibling);
  const beside = level(rectOf(label.holder), rectOf(first.holder));
  return beside
    ? repeated && (fainter(label, first) || /\d/.test(first.text) || box.localName === "tr")
    : fainter(label, first) && !fainter(first, label);
}

/** The cells of a grid of two columns that label the cells beside them. */
function labelColumn(box: Element): Element[] {
  const count = box.childElementCount;
  const style = count >= 4 && count % 2 === 0 && box.localName === "div" ? styleOf(box) : undefined;
  if (!style?.display.endsWith("grid") || style.gridTemplateColumns.split(" ").length !== 2) return [];
  const cells = childrenOf(box);
  const labels = cells.filter((_, i) => i % 2 === 0);
  const [label, value] = [labelLine(cells[0] as Element), linesIn(cells[1] as Element)[0]];
  return label && value && fainter(label, value) && labels.every(labelLine) ? labels : [];
}

/** A large number over the words that say what it counts. */
function figure(box: Element): LabelledValue[] {
  const first = box.childElementCount === 2 ? (box.firstElementChild as Element) : undefined;
  if (!first || first.firstElementChild || !/^\s*[-+]?\p{Sc}?\d[\d.,]*\s?[%kKM万]?\s*$/u.test(first.textContent ?? ""))
    return [];
  const label = labelLine(box.lastElementChild as Element);
  const large = label && px(styleOf(first).fontSize) >= 1.3 * px(styleOf(label.holder).fontSize);
  return large ? [{ label: label.text, value: first.textContent ?? "" }] : [];
}

/** Lines such as "Order: A-1001". One alone may be a sentence. */
function spelledOut(box: Element): LabelledValue[] {
  const values = childrenOf(box).flatMap((line) => {
    const said =
      !firstElementOf(line) && /^\s*(\p{L}[\p{L} ]{0,24})(?:: |：)(.{1,80}?)\s*$/u.exec(line.textContent ?? "");
    return said && /^(p|div|li|span)$/.test(line.localName) && rendered(line)
      ? { label: said[1] as string, value: said[2] as string }
      : [];
  });
  return values.length > 1 ? values : [];
}

/** The labelled values among a box's own children. `working` holds the controls other than links, and all around them. */
export function valuesIn(box: Element, working: Set<Element>): LabelledValue[] {
  if (box.childElementCount === 0 || box.childElementCount > 80) return [];
  const pair = box.childElementCount === 2 ? (box.firstElementChild as Element) : undefined;
  const labels = new Set(labelColumn(box));
  const found = working.has(box) && pair ? [] : [...figure(box), ...spelledOut(box)];
  let open: LabelledValue | undefined;
  for (const node of childNodesOf(box)) {
    if (isText(node) && open) open.value += node.data;
    if (!isElement(node)) continue;
    const marked = markedAsLabel(node);
    const line = marked || node === pair || labels.has(node) ? labelLine(node) : undefined;
    if (
      line &&
      !working.has(node) &&
      (marked || labels.has(node) || drawnAsLabel(box, line, box.lastElementChild as Element))
    ) {
      open = { label: line.text.replace(/\s*[:：]$/, ""), value: "" };
      found.push(open);
    } else if (open && rendered(node)) {
      const holdsControl = working.has(node);
      const begun = hasWords(open.value) && node.localName !== "dd";
      if (holdsControl && !begun) open.value = "";
      if (
        holdsControl ||
        (begun && !level(rectOf(node), rectOf(node.previousElementSibling ?? node))) ||
        node.localName === "br"
      )
        open = undefined;
      else open.value += ` ${joined(linesIn(node))}`;
    }
  }
  return found.flatMap(({ label, value }) =>
    hasWords(value) ? { label, value: cut(fold(value).replace(/^[:：] ?/, ""), 300) } : [],
  );
}
