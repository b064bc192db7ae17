// The pieces of text that a box draws, each with the element that sets it apart.

import { styleOf } from "../dom/layout";
import { memo } from "../dom/memo";
import { isField } from "../dom/name";
import { fold, hasWords, UNSPOKEN } from "../dom/strings";
import { childNodesOf, firstElementOf, isElement, isText, tagOf } from "../dom/tree";
import { ligatureOf, withoutPictures } from "./glyphs";

export interface Line {
  text: string;
  holder: Element;
}

/** Bounds the work on a box that turns out to be a whole page. */
const MOST = 60;

/** Whether it is drawn for screen readers alone. */
function unseen(element: Element, style: CSSStyleDeclaration): boolean {
  return style.position === "absolute" && style.overflow !== "visible" && element.clientWidth <= 1;
}

const piecesIn = memo((element: Element): Line[] => {
  // The colours of a piece of code do not part it.
  if (/^(pre|code)$/.test(tagOf(element)) && firstElementOf(element) && element instanceof HTMLElement)
    // biome-ignore lint/performance/useDomNodeTextContent: only what is drawn counts
    return [{ text: element.innerText.slice(0, 2000), holder: element }];
  const nodes = childNodesOf(element);
  if (!firstElementOf(element) && nodes.every(isText)) {
    const text = nodes.map((node) => node.data).join("");
    return text && !ligatureOf(element) ? [{ text, holder: element }] : [];
  }
  // Among running text a span is a part of the sentence. Among other spans it is a thing of its own.
  const running = nodes.some((node) => isText(node) && hasWords(node.data));
  const pieces: Line[] = [];
  let own: Line | undefined;
  const add = (text: string) => {
    own ??= pieces[pieces.push({ text: "", holder: element }) - 1] as Line;
    own.text += text;
  };
  for (const node of nodes) {
    if (pieces.length > MOST) break;
    if (isText(node)) add(node.data);
    if (!isElement(node) || UNSPOKEN.has(tagOf(node)) || tagOf(node) === "title" || isField(node)) continue;
    const style = styleOf(node);
    if (style.display === "none" || style.visibility !== "visible" || unseen(node, style)) continue;
    const inner = piecesIn(node);
    const inline = style.display === "inline" && tagOf(node) !== "br" && inner.length <= 1;
    if (inline && tagOf(node) !== "small" && (running || /^(mark|sub|sup)$/.test(tagOf(node))))
      add(inner[0]?.text ?? "");
    else if (inner.length > 0 || tagOf(node) === "br") {
      pieces.push(...inner);
      own = undefined;
    }
  }
  return pieces;
});

/** The lines that have words, in document order, without icons and without what fields hold. */
export const linesIn = memo((element: Element): Line[] =>
  piecesIn(element).flatMap(({ text, holder }) => {
    const words = withoutPictures(fold(text));
    return hasWords(words) ? { text: words, holder } : [];
  }),
);

export function joined(lines: Line[]): string {
  return lines.map((line) => line.text).join(" ");
}

/** Whether a line is set smaller, lighter or paler than another, as an explanation is under its label. */
export function fainter(line: Line, than: Line): boolean {
  const [a, b] = [styleOf(line.holder), styleOf(than.holder)];
  const smaller = Number.parseFloat(b.fontSize) - Number.parseFloat(a.fontSize);
  return smaller > 0 || (smaller === 0 && (Number(a.fontWeight) < Number(b.fontWeight) || a.color !== b.color));
}

/** A box's lines, without those of the buttons in it. */
export function unpressedLines(box: Element): Line[] {
  if (!firstElementOf(box)) return linesIn(box);
  return linesIn(box).filter(({ holder }) => {
    const button = holder.closest("button:not([role=combobox]), [role=button]");
    return button === null || button === box || !box.contains(button);
  });
}
