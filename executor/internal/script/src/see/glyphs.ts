// Characters that are pictures: an icon font's ligatures, emoji, and arrows.

import { styleOf } from "../dom/layout";
import { fold, hasWords } from "../dom/strings";
import { marksOf } from "./marks";

const ICON_FONT = /^"?(material (icons|symbols)|google symbols|[^,]*\bicons?\b)/i;
const ICON_CLASS = /\b(material-(icons|symbols)|google-symbols|mat-icon)\b/;

/** The word that an icon font draws as a picture, if that is all the element's text. */
export function ligatureOf(element: Element): string {
  const only = element.firstChild;
  if (!(only instanceof Text) || only.nextSibling || only.length > 80) return "";
  const word = /^\s*([a-z][a-z0-9_]+)\s*$/.exec(only.data)?.[1];
  const drawn =
    word &&
    (ICON_CLASS.test(marksOf(element)) ||
      /^m(d|at)-icon$/.test(element.localName) ||
      ICON_FONT.test(styleOf(element).fontFamily));
  return drawn ? word : "";
}

/** Emoji, shapes and dingbats. Signs that belong to a text, such as © or ±, stay. */
const PICTURES =
  /(?:(?![©®™‼⁉])[\p{Extended_Pictographic}\p{Regional_Indicator}\u25A0-\u27BF\u2B00-\u2BFF⌃⌄⋮⋯](?:\p{Emoji_Modifier}|\p{Variation_Selector}|\u200D)*)+/gu;

/** A text without the pictures beside its words. Without letters, as in a rating, they are the text. */
export function withoutPictures(text: string): string {
  if (!/[\u2139-\u3299\uD83C-\uD83E]/.test(text) || !/\p{L}/u.test(text.replace("ℹ", ""))) return text;
  const words = fold(text.replace(PICTURES, " ")).replace(/^[←→] | [←→]$/g, "");
  return hasWords(words) ? words : text;
}

/** The pictures in a text, other than those that mark what is chosen or kept. */
export function picturesIn(text: string): string {
  return withoutMarks(text.match(PICTURES)?.join("") ?? "");
}

export function withoutMarks(text: string): string {
  return fold(text.replace(/[✓✔☐☑★☆]\uFE0F?/gu, ""));
}

export const CARET = /[▾▼▿▽⌄˅∨⏷🔽▴▲⌃˄]\uFE0F?$/u;
export const CHECK_MARK = /[✓✔☑✅]/u;

const GLYPHS: [RegExp, string][] = [
  [/^[×✕✖✗✘❌⨯╳🗙]/u, "close"],
  [/^[＋➕✚]/u, "plus"],
  [/^([⋮⋯…︙]|•••|···|\.\.\.)/u, "dots"],
  [/^[✎✏✐🖉🖊🖍📝]/u, "pencil"],
  [/^🗑/u, "trash"],
  [/^[☆★⭐]/u, "star"],
  [/^[♡♥❤]/u, "heart"],
  [/^⚙/u, "gear"],
  [/^[☰≡]/u, "hamburger"],
  [/^[🔍🔎⌕]/u, "search"],
  [/^🔔/u, "bell"],
  [/^[↻⟳🔄]/u, "refresh"],
  [/^🖨/u, "print"],
];

/** What a lone glyph is a picture of. */
export function pictureOf(text: string): string {
  const lone = text.length <= 3 && !hasWords(text);
  return (lone && GLYPHS.find(([glyph]) => glyph.test(text))?.[1]) || "";
}
