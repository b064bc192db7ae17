// Which of the listed controls something else lies over.

import { exposure } from "../dom/hit";
import { area, isFixed, overlap, type Rect, rectOf, styleOf, viewport } from "../dom/layout";
import { closest, within } from "../dom/tree";
import { type Facts, flag } from "./describe";
import { editorAround } from "./field-text";

function fillsViewport(rect: Rect): boolean {
  return area(overlap(rect, viewport())) >= 0.9 * area(viewport());
}

/** A link cannot be disabled, so style sheets let the pointer through it instead. */
function switchedOff(element: Element): boolean {
  return styleOf(element).pointerEvents === "none" && element.matches("[class*=disabled], [class*=disabled] > *");
}

/** What has only begun to scroll into a pane is hit as the pane, through its scroll bar. */
function underScrollbar(element: Element, pane: Element): boolean {
  const shown = pane.getBoundingClientRect().top + pane.clientTop + pane.clientHeight;
  return (
    within(element, pane) && pane.scrollHeight > pane.clientHeight && element.getBoundingClientRect().bottom > shown
  );
}

/** Marks what is covered. Out of view nothing can be tested, but a veil over the viewport goes along. */
export function markCovered(listed: [Element, Facts][]): void {
  let veiled = false;
  for (const [element, facts] of listed) {
    const cover = facts.in_viewport && exposure(editorAround(element) ?? element, 1, false).cover;
    if (!cover || within(cover, element) || (facts.disabled && within(element, cover))) continue;
    if (underScrollbar(element, cover)) continue;
    if (switchedOff(element)) {
      facts.disabled = true;
      continue;
    }
    facts.covered = true;
    const bar = closest(cover, (each) => /fixed|sticky/.test(styleOf(each).position) && !within(element, each));
    const veil = bar !== undefined && fillsViewport(rectOf(bar));
    const pinned =
      closest(element, isFixed) !== undefined && !closest(element, (each) => each.scrollHeight > each.clientHeight + 1);
    veiled ||= veil;
    facts.clears_on_scroll = flag(bar !== undefined && !veil && !pinned);
  }
  if (!veiled) return;
  for (const [element, facts] of listed)
    if (!facts.in_viewport && !facts.hidden && !closest(element, isFixed)) facts.covered = true;
}
