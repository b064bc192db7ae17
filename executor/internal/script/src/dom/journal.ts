// What the page has put in the place of what, and what it has touched since a given moment.

import { isElement } from "./tree";

/** Children that a parent lost, and those that it was given in the same breath. */
export interface Swap {
  parent: Node;
  removed: Node[];
  added: Node[];
  /** All the swaps of that moment. */
  batch: Map<Node, Swap>;
}

export interface Changes {
  swaps: Swap[];
  /** The elements whose attributes changed, and the texts that did, each with what it was before. */
  restyled: Map<Element, Map<string, string | null>>;
  reworded: Map<Node, string>;
}

/** A page that changes more than this in one action has changed all over. */
const MOST = 2000;

const swapOf = new WeakMap<Node, Swap>();
const watched = new WeakSet<Node>();
let changes: Changes | undefined;

const observer = new MutationObserver(note);

function note(records: MutationRecord[]): void {
  const swaps = new Map<Node, Swap>();
  for (const { type, target, addedNodes, removedNodes, attributeName, oldValue } of records) {
    if (type === "childList") {
      const swap = swaps.get(target) ?? { parent: target, removed: [], added: [], batch: swaps };
      swaps.set(target, swap);
      for (const node of addedNodes) swap.added.push(node);
      for (const node of removedNodes) {
        swap.removed.push(node);
        swapOf.set(node, swap);
      }
    } else if (changes && changes.restyled.size + changes.reworded.size < MOST) {
      if (isElement(target)) {
        const old = changes.restyled.get(target) ?? new Map<string, string | null>();
        if (!old.has(attributeName as string)) changes.restyled.set(target, old.set(attributeName as string, oldValue));
      } else if (!changes.reworded.has(target)) changes.reworded.set(target, oldValue ?? "");
    }
  }
  for (const swap of swaps.values()) if (changes && changes.swaps.length < MOST) changes.swaps.push(swap);
}

export function keepJournal(root: Document | ShadowRoot): void {
  if (watched.has(root)) return;
  watched.add(root);
  observer.observe(root, {
    subtree: true,
    childList: true,
    characterDataOldValue: true,
    attributeOldValue: true,
    attributeFilter: ["class", "style", "hidden", "open", "aria-hidden", "data-state"],
  });
}

/** The swap in which a node left its parent. */
export function swapThatRemoved(node: Node): Swap | undefined {
  note(observer.takeRecords());
  return swapOf.get(node);
}

export function noteChanges(): void {
  keepJournal(document);
  note(observer.takeRecords());
  changes = { swaps: [], restyled: new Map(), reworded: new Map() };
}

export function changesNoted(): Changes {
  note(observer.takeRecords());
  return changes ?? { swaps: [], restyled: new Map(), reworded: new Map() };
}

/** The elements that were added or restyled, and are still there. */
export function touchedElements(): Element[] {
  const { swaps, restyled } = changesNoted();
  const added = swaps.flatMap((swap) => swap.added.filter(isElement));
  return [...new Set([...added, ...restyled.keys()])].filter((element) => element.isConnected);
}

export function stopNoting(): void {
  changes = undefined;
}
