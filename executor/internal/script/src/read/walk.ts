// One walk over the flat tree finds the controls, the headings, the drawings and the frames, in document order.

import { watch } from "../dom/activity";
import { controlRole, PRESSED } from "../dom/role";
import { UNSPOKEN } from "../dom/strings";
import { childrenOf, shadowOf } from "../dom/tree";
import { delegatedItems, listensToPress, looksClickable } from "./clickable";
import { isMachinery, standsAlone } from "./noise";

export interface Found {
  element: Element;
  /** A control's role; "clickable", "heading", "drawing" or "frame" for the rest. */
  role: string;
}

export interface Findings {
  found: Found[];
  shadowRoots: ShadowRoot[];
}

export function walk(scope: Element): Findings {
  const found: Found[] = [];
  const shadowRoots: ShadowRoot[] = [];
  const delegated = new Set<Element>();
  const candidates = new Set<Element>();

  const classify = (element: Element, tag: string, around: string, inShadow: boolean): string => {
    const plain = !element.hasAttributes() && /^(span|p|div|li|td|tr|em|code|b|i)$/.test(tag);
    const role = plain ? "" : controlRole(element);
    if (tag === "iframe" || tag === "frame" || tag === "object" || tag === "embed") return "frame";
    if (role) return isMachinery(element, role) ? "" : role;
    // Inside a button or a link all is one control; a tab or an option may hold a small one of its own.
    const possible =
      tag !== "html" &&
      tag !== "body" &&
      (around !== "slider" || listensToPress(element)) &&
      (!PRESSED.test(around) || (!/^(button|link)$/.test(around) && listensToPress(element)));
    if (possible && (delegated.has(element) || looksClickable(element, inShadow))) {
      const items = delegated.has(element) ? [] : delegatedItems(element);
      for (const item of items) delegated.add(item);
      if (items.length === 0) return "clickable";
    }
    return "";
  };

  const visit = (element: Element, around: string, inShadow: boolean): void => {
    const tag = element.localName;
    if (UNSPOKEN.has(tag)) return;
    if (isHeading(element, tag)) found.push({ element, role: "heading" });
    const role = classify(element, tag, around, inShadow);
    if (role) {
      found.push({ element, role });
      candidates.add(element);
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
    else
      for (let child = element.firstElementChild; child; child = child.nextElementSibling)
        visit(child, inside, inShadow);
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
