// Files on their way into a page: to an input, or onto an area that takes drops.

import { ask } from "../dom/activity";
import { styleOf, visible } from "../dom/layout";
import { spokenText } from "../dom/name";
import { closestControl } from "../dom/role";
import { parentOf } from "../dom/tree";
import { expectFiles } from "./drop";

/** How long the browser may take to list a folder. */
const LISTING_MS = 10_000;

let input: HTMLInputElement | undefined;
let arrival: Promise<void> = Promise.resolve();
/** The area that files are carried to, and what lies around it: a page may draw it anew as they come. */
let area: Element[] = [];
let lastMove: DragEvent | undefined;
let readBefore = 0;
let carrying = new AbortController();

export function takeInput(element: Element): void {
  input = element as HTMLInputElement;
}

export function whatInputTakes(): { several: boolean; folder: boolean } {
  return { several: input?.multiple === true, folder: input?.webkitdirectory === true };
}

/** Returns the input in hand, and starts to wait for its files. */
export function awaitingFiles(): Element | undefined {
  const field = input;
  arrival = new Promise((resolve) => {
    if (!field?.webkitdirectory) return resolve();
    // An input that is not on the page hears its events alone.
    for (const type of ["input", "cancel"]) field.addEventListener(type, () => resolve(), { once: true });
    setTimeout(resolve, LISTING_MS);
  });
  return field;
}

export const filesArrived = (): Promise<void> => arrival;

/** Whether an element looks as if it were for a click, and not only for a drop. */
export function pressable(element: Element): boolean {
  const text = spokenText(element);
  if (/\b(drop|drag)/i.test(text) && !/click|browse|choose|select/i.test(text)) return false;
  return closestControl(element) !== undefined || styleOf(element).cursor === "pointer";
}

const dropsRead = () => Number(ask("dropped") ?? 0);

export function bringFiles(to: Element): void {
  area = [to, parentOf(to)].filter((each) => each !== null);
  [lastMove, readBefore] = [undefined, dropsRead()];
  expectFiles();
  carrying.abort();
  carrying = new AbortController();
  const options = { capture: true, signal: carrying.signal };
  const note = (event: DragEvent) => {
    lastMove = event;
  };
  addEventListener("dragover", note, options);
  // The browser opens a file whose drop the page does not cancel. This comes after all of the page's listeners.
  const cancelLast = (drop: Event) => {
    const cancel = (event: Event) => (event.cancelBubble || event.currentTarget === window) && event.preventDefault();
    for (const node of drop.composedPath()) node.addEventListener("drop", cancel, { signal: carrying.signal });
  };
  addEventListener("drop", cancelLast, options);
}

/** The area as it is now, if the page has asked for the drop. */
export function dropArea(): Element | undefined {
  if (lastMove?.defaultPrevented) return area.find((each) => each.isConnected && visible(each));
  carrying.abort();
  return undefined;
}

/** Whether the page has looked at the files that were dropped. */
export function filesTaken(): boolean {
  carrying.abort();
  return dropsRead() > readBefore;
}
