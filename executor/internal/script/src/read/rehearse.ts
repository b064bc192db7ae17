// Each document gives us a new world, in which the first use of an interface or a function is slow. So a few
// controls are read once while the page is idle. Nothing of what is read is kept.

import { exposure } from "../dom/hit";
import { inert, placeOf } from "../dom/layout";
import { nameOf } from "../dom/name";
import { controlRole } from "../dom/role";
import { markedRow } from "../dom/row";
import { landmarkOf, sectionOf } from "./context";
import { describe } from "./describe";
import { recordFinder } from "./records";

const KINDS = ["a[href]", "button", "input", "input[type=checkbox]", "select", "textarea"];

function rehearse(): void {
  const recordOf = recordFinder();
  for (const element of KINDS.flatMap((kind) => document.querySelector(kind) ?? [])) {
    const identity = { id: 0, element, name: nameOf(element), namedAt: 0, row: markedRow(element), rowText: [] };
    describe(identity, controlRole(element));
    for (const read of [inert, landmarkOf, recordOf]) read(element);
    sectionOf(element, []);
    if (placeOf(element).seen) exposure(element, 1, false);
  }
}

export function rehearseWhenIdle(): void {
  if (window === top) addEventListener("load", () => requestIdleCallback(rehearse), { once: true });
}
