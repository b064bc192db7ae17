// Finds the elements that a css=, text= or xpath= selector matches.

import { styleOf, visible } from "../dom/layout";
import { closestControl, controlRole, isEditingHost, PRESSED } from "../dom/role";
import { fold, UNSPOKEN } from "../dom/strings";
import { allRoots, childNodesOf, isElement, isText, parentOf } from "../dom/tree";
import { editorAround } from "./field-text";

export interface Selector {
  kind: "css" | "text" | "xpath";
  query: string;
}

export interface Matches {
  shown: Element[];
  hidden: Element[];
  /** For text=, whether these are whole matches. They beat partial ones in other frames too. */
  whole: boolean;
}

function byXPath(query: string): Element[] {
  const result = document.evaluate(query, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  const nodes = Array.from({ length: result.snapshotLength }, (_, i) => result.snapshotItem(i) as Node);
  return nodes.flatMap((node) => (isElement(node) ? node : (node.parentElement ?? [])));
}

/** The innermost elements whose text contains the query, each with that text. Case is ignored. */
function byText(query: string): Map<Element, string> {
  const wanted = query.toLowerCase();
  const found = new Map<Element, string>();
  const visit = (element: Element): string => {
    if (UNSPOKEN.has(element.localName) || element.matches("select, textarea, title")) return "";
    const before = found.size;
    let text = element.matches("input:is([type=button], [type=submit], [type=reset])")
      ? (element as HTMLInputElement).value
      : "";
    for (const node of childNodesOf(element)) text += isText(node) ? node.data : isElement(node) ? visit(node) : "";
    if (found.size > before) return " ";
    const folded = text.length >= wanted.length ? fold(text) : "";
    if (folded.toLowerCase().includes(wanted)) found.set(element, folded);
    if (element.localName === "br") return " ";
    // Only a box that could join two words is worth asking about.
    return /^\S|\S$/.test(text) && wanted.includes(" ") && !/^(inline|contents|none)$/.test(styleOf(element).display)
      ? ` ${text} `
      : text;
  };
  if (document.documentElement) visit(document.documentElement);
  return found;
}

/** Text or an icon in a button stands for the button. */
function promote(element: Element, always: boolean): Element {
  const drawn = element instanceof HTMLSlotElement ? (parentOf(element) ?? element) : element;
  const control = closestControl(drawn);
  const part = always || styleOf(drawn).pointerEvents === "none";
  return control && part && (PRESSED.test(controlRole(control)) || isEditingHost(control)) ? control : drawn;
}

function split(elements: Element[], whole: boolean, text: boolean): Matches {
  const unique = [...new Set(elements.map((element) => promote(element, text)))];
  const { shown = [], hidden = [] } = Object.groupBy(unique, (element) =>
    visible(element) || editorAround(element) ? "shown" : "hidden",
  );
  return { shown, hidden, whole };
}

/** Throws a DOMException if the selector is malformed. */
export function select({ kind, query }: Selector): Matches {
  if (kind === "css")
    return split(
      allRoots().flatMap((root) => [...root.querySelectorAll(query)]),
      true,
      false,
    );
  if (kind === "xpath") return split(byXPath(query), true, false);
  const wanted = fold(query);
  const found = [...byText(wanted)];
  const tiers = [(text: string) => text === wanted, (text: string) => text.toLowerCase() === wanted.toLowerCase()];
  for (const equals of tiers) {
    const matches = split(
      found.filter(([, text]) => equals(text)).map(([element]) => element),
      true,
      true,
    );
    if (matches.shown.length > 0) return matches;
  }
  return split(
    found.map(([element]) => element),
    false,
    true,
  );
}
