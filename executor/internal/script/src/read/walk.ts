// One walk over the flat tree finds the controls, the headings, the drawings and the frames, in document order.

import { watch } from "../dom/activity";
import { controlRole, PRESSED, readOnly } from "../dom/role";
import { UNSPOKEN } from "../dom/strings";
import { childrenOf, elementAfter, firstElementOf, shadowOf, tagOf } from "../dom/tree";
import { adoptOptions, lookOf } from "../see/look";
import { closesItsTab } from "../see/marks";
import { delegatedItems, listensToPress, looksClickable, suspects } from "./clickable";
import { isChipCross, isMachinery, standsAlone } from "./noise";

export interface Found {
  element: Element;
  /** A control's role; "clickable", "heading", "drawing" or "frame" for the rest. */
  role: string;
}

export interface Findings {
  found: Found[];
  shadowRoots: ShadowRoot[];
}

/** The tags that are listed, or may be, whatever their attributes. */
const TELLING = new Set(
  "a area button summary textarea select input body iframe frame object embed canvas svg h1 h2 h3 h4 h5 h6".split(" "),
);

export function walk(scope: Element): Findings {
  const found: Found[] = [];
  const shadowRoots: ShadowRoot[] = [];
  const delegated = new Set<Element>();
  const [lists, closed] = [new Set<Element>(), new Set<Element>()];
  const candidates = new Set<Element>();

  // Most of a large page is told from these two with no question to each element.
  const stated = new Set(document.querySelectorAll("[role], [tabindex], [contenteditable]"));
  const suspected = suspects();

  const classify = (element: Element, tag: string, around: string, inShadow: boolean): string => {
    const role = controlRole(element);
    if (tag === "iframe" || tag === "frame" || tag === "object" || tag === "embed") return "frame";
    if (role) return isMachinery(element, role) ? "" : role;
    if (around === "tab" && closesItsTab(element)) return "clickable";
    // Inside a button or a link all is one control; a tab or an option may hold a small one of its own.
    const possible =
      !lists.has(element) &&
      tag !== "html" &&
      tag !== "body" &&
      (around !== "slider" || listensToPress(element)) &&
      (!PRESSED.test(around) || (listensToPress(element) && (!/^(button|link)$/.test(around) || isChipCross(element))));
    if (possible && (delegated.has(element) || looksClickable(element, inShadow))) {
      const items = delegated.has(element) || lookOf(element).role ? [] : delegatedItems(element);
      for (const item of items) delegated.add(item);
      if (items.length === 0) return "clickable";
    }
    return "";
  };

  /** An open dropdown's entries are its options. A closed one tells of them itself. */
  const takeList = (control: Element) => {
    const { list, expanded } = lookOf(control);
    if (!list) return;
    lists.add(list);
    for (const option of adoptOptions(list, control)) delegated.add(option);
    if (!expanded && (control.localName !== "input" || readOnly(control))) closed.add(list);
  };

  const visit = (element: Element, around: string, inShadow: boolean): void => {
    const tag = tagOf(element);
    if (UNSPOKEN.has(tag) || closed.has(element)) return;
    const plain = !inShadow && !TELLING.has(tag) && !stated.has(element);
    if (!plain && isHeading(element, tag)) found.push({ element, role: "heading" });
    const passed = plain && around !== "tab" && !suspected(element) && !delegated.has(element);
    const role = passed ? "" : classify(element, tag, around, inShadow);
    if (role) {
      found.push({ element, role });
      candidates.add(element);
      if (role !== "frame") takeList(element);
    }
    if (tag === "canvas" || tag === "svg") found.push({ element, role: "drawing" });
    if (tag === "select" || role === "textbox") return;
    const shadow = shadowOf(element);
    if (shadow) {
      shadowRoots.push(shadow);
      watch(shadow);
    }
    const inside = role && role !== "clickable" ? role : around;
    if (shadow || tag === "slot") for (const child of childrenOf(element)) visit(child, inside, true);
    else for (let child = firstElementOf(element); child; child = elementAfter(child)) visit(child, inside, inShadow);
  };

  visit(scope, "", scope.getRootNode() !== document);
  const isCandidate = (element: Element) => candidates.has(element);
  return {
    found: found.filter(({ element, role }) => role !== "clickable" || standsAlone(element, isCandidate)),
    shadowRoots,
  };
}

export function isHeading(element: Element, tag: string): boolean {
  const role = element.getAttribute("role");
  return role ? role === "heading" : tag.length === 2 && /^h[1-6]$/.test(tag);
}
