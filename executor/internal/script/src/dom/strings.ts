const FOLDED = /^[!-~]+( [!-~]+)*$/;

/** Folds spacing, and drops the private-use glyphs of icon fonts and invisible separators. */
export function fold(text: string): string {
  if (text.length < 200 && FOLDED.test(text)) return text;
  return text
    .replace(/[\uE000-\uF8FF\u200B\u200E\u200F\u202A-\u202E\u2066-\u2069\u00AD\uFEFF]/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

/** Cuts text to a length, marks the cut, and never splits a surrogate pair. */
export function cut(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, "")}…`;
}

export function hasWords(text: string): boolean {
  return /[\p{L}\p{N}]/u.test(text);
}

export function attribute(element: Element, name: string): string {
  const value = element.getAttribute(name);
  return value ? fold(value) : "";
}

/** The element that holds what we draw for a person. Nothing reads it. */
export const OVERLAY = "saccade-overlay";

/** Elements whose text is never drawn as part of the page. */
export const UNSPOKEN = new Set([
  OVERLAY,
  "script",
  "style",
  "template",
  "noscript",
  "head",
  "datalist",
  "defs",
  "desc",
  "metadata",
]);
