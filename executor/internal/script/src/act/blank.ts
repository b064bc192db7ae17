// Whether a page that has loaded has yet to draw anything.

import { styleOf } from "../dom/layout";
import { UNSPOKEN } from "../dom/strings";
import { childNodesOf, isElement, isText, shadowOf } from "../dom/tree";
import type { Pending } from "../page-channel";

/** How long an application that shows no sign of work gets: a database or a compiler gives none. */
const STARTING_MS = 500;
const DRAWN = /^(img|svg|canvas|video|iframe|embed|object|input|button|select|textarea|frame)$/;
const MOUNT = "#root, #app, #__next, #__nuxt, #___gatsby, #svelte, #main, #q-app, app-root, [ng-app], [data-reactroot]";

function showsSomething(element: Element): boolean {
  if (element.localName !== "html" && styleOf(element).display === "none") return false;
  if (DRAWN.test(element.localName)) return true;
  if (UNSPOKEN.has(element.localName)) return false;
  const nodes = childNodesOf(element);
  // A component may draw in a root that is closed to us.
  if (nodes.length === 0)
    return element.localName.includes("-") && !shadowOf(element) && element.getBoundingClientRect().height > 0;
  return nodes.some((node) => (isText(node) ? node.data.trim() !== "" : isElement(node) && showsSomething(node)));
}

export function isBlank(): boolean {
  return document.body !== null && document.scripts.length > 0 && !showsSomething(document.body);
}

/** Whether something of a blank page's own may yet fill it. `waited` is how long it has had, in milliseconds. */
export function mayYetDraw({ soon, polling }: Pending, waited: number): boolean {
  return soon || ((polling || waited < STARTING_MS) && document.querySelector(MOUNT) !== null);
}
