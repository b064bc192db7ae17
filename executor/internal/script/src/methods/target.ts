import { resolve } from "../act/guard";
import { Refused } from "../act/refusal";
import { identityOf } from "../dom/identity";

export interface Target {
  id: number;
}

/** The node that an id was given to, whatever it is called now. */
export function nodeOf(id: number): Element {
  const identity = identityOf(id);
  if (!identity) throw new Refused("stale", "it is gone, or its name or row has changed");
  return identity.element;
}

export function scopeOf(id: number): Element {
  return id ? nodeOf(id) : (document.documentElement ?? document.createElement("html"));
}

/** The element, if it has not changed since the guard passed it; hovering may have added to its row. */
export function guarded(id: number): Element {
  return resolve(id, { additions: true }).element;
}
