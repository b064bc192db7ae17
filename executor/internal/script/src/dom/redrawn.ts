// Finds an element again after the page has drawn its part anew.

import { areaAround, layerAround } from "../read/areas";
import { picturesIn } from "../see/glyphs";
import { alike } from "../see/marks";
import { level } from "../see/paint";
import { type Swap, swapThatRemoved } from "./journal";
import { rectOf } from "./layout";
import { memo } from "./memo";
import { fold, hasWords } from "./strings";
import { is, isElement, isText } from "./tree";

/** The attributes by which a page's script tells one control, or one record, from another. */
const KEYS = /^(id|name|type|role|href|action|for|on[a-z]+|(data|hx|phx)-.*)$/;
const STATES = /^data-(state|active|selected|checked|focus.*|hover.*|headlessui-state)$/;

/** What a control holds is no part of what it is, but the value of a box or a button is. */
const keyOf = memo((element: Element): string => {
  const names = element.getAttributeNames().filter((name) => KEYS.test(name) && !STATES.test(name));
  if (element.matches("button, [type=checkbox], [type=radio], [type=submit]")) names.push("value");
  return `${element.localName} ${names.map((name) => `${name}=${element.getAttribute(name)}`).sort()}`;
});

const byKey = memo((nodes: Iterable<Node>) => Map.groupBy([...nodes].filter(isElement), keyOf));

/** The one among the new nodes that stands where an element stood among the old. */
function match(element: Element, old: Iterable<Node>, now: Iterable<Node>, loosely: boolean): Element | undefined {
  const [twins = [], heirs = []] = [old, now].map((nodes) => byKey(nodes).get(keyOf(element)));
  if (heirs.length === twins.length) return heirs[twins.indexOf(element)];
  if (!loosely || heirs.length > 0) return undefined;
  const [before, after] = [old, now].map((nodes) => [...nodes].filter(isElement)) as [Element[], Element[]];
  const namesakes = element.id ? after.filter(({ id }) => id === element.id) : [];
  const heir = namesakes.length === 1 ? namesakes[0] : before.length === after.length && after[before.indexOf(element)];
  return heir && heir.localName === element.localName && heir.id === element.id ? heir : undefined;
}

export interface Heir {
  element: Element;
  /** The swaps that led to it. */
  swaps: Swap[];
}

/** What stands in the place of an element that is gone. `loosely` allows for attributes that hold its value. */
export function heirOf(original: Element, loosely = false): Heir | undefined {
  const swaps: Swap[] = [];
  const next = (element: Element): Element | undefined => {
    const parent = element.parentElement;
    if (parent) {
      const heir = next(parent);
      return heir && match(element, parent.childNodes, heir.childNodes, loosely);
    }
    const swap = swapThatRemoved(element);
    if (swap) swaps.push(swap);
    return swap && match(element, swap.removed, swap.added, loosely);
  };
  let element: Element | undefined = original;
  while (element && !element.isConnected && swaps.length < 50) element = next(element);
  return element?.isConnected ? { element, swaps } : undefined;
}

let worked: Element | undefined;

/** Names the dropdown that an action sets. A page that differs only in its choice is the same page. */
export function excuse(dropdown: Element): void {
  worked = dropdown;
}

/** All the words of some nodes, and what their fields hold. */
function wordsOf(nodes: Node[]): string {
  const excused = [worked, worked && heirOf(worked, true)?.element];
  const words: string[] = [];
  const visit = (node: Node) => {
    if (excused.includes(node as Element)) return;
    if (isText(node) && (hasWords(node.data) || picturesIn(node.data))) words.push(fold(node.data));
    if (node instanceof Element && is(node, "input:not([type=checkbox], [type=radio]), textarea, select"))
      words.push((node as HTMLInputElement).value);
    if (node instanceof HTMLImageElement) words.push(node.alt);
    for (let child = node.firstChild; child; child = child.nextSibling) visit(child);
  };
  nodes.forEach(visit);
  return words.join("\n");
}

/** Whether a swap changed nothing that a person could read. */
const readsTheSame = memo(({ removed, added }: Swap): boolean => wordsOf(removed) === wordsOf(added));

const nothingReworded = memo((batch: Map<Node, Swap>) =>
  [...batch.values()].every((swap) => swap.removed.length === 0 || readsTheSame(swap)),
);

/** Whether a control is one of a menu's like entries, which are about no record. */
function isEntry(control: Element, navigation: boolean): boolean {
  if (control.matches("a[href]:not([href='#'], [href^=javascript])")) return true;
  const item = control.parentElement?.childElementCount === 1 ? control.parentElement : control;
  const like = [item.previousElementSibling, item.nextElementSibling].find((each) => alike(item, each));
  return Boolean(
    like && (item.parentElement?.childElementCount ?? 0) > 2 && (navigation || !level(rectOf(item), rectOf(like))),
  );
}

/**
 * Whether a person would take an heir for the control that was there before. So they would if no word on the page
 * changed. Where some did, the control may now be about another record, unless it plainly serves to get about.
 */
export function passesForTheSame({ element, swaps }: Heir, sameAddress: boolean): boolean {
  // A question that is asked again may be about something else.
  const layer = layerAround(element)?.element;
  if (layer && swaps.some(({ added }) => added.some((node) => node.contains(layer)))) return false;
  if (sameAddress && swaps.every((swap) => readsTheSame(swap) && nothingReworded(swap.batch))) return true;
  const navigation = areaAround(element)?.kind === "navigation";
  const [entry, unchanged] = [isEntry(element, navigation), swaps.every(readsTheSame)];
  return navigation ? entry || unchanged : entry && unchanged;
}
