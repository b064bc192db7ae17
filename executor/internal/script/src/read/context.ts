// Where an element stands: its landmark and its section.

import { area, floats, isFixed, overlap, rectOf, styleOf, viewport } from "../dom/layout";
import { memo } from "../dom/memo";
import { spokenText, statedName } from "../dom/name";
import { explicitRole } from "../dom/role";
import { cut } from "../dom/strings";
import { closest, is, parentOf, within } from "../dom/tree";
import { withoutPictures } from "../see/glyphs";
import { labelBeside } from "../see/label";
import { seenRole } from "../see/look";
import { alphaOf } from "../see/paint";

const LANDMARKS: Record<string, string | undefined> = {
  main: "main",
  nav: "navigation",
  header: "banner",
  footer: "contentinfo",
  aside: "complementary",
  search: "search",
  dialog: "dialog",
};

/** Whether it dims the whole page. */
function isBackdrop(element: Element | null): boolean {
  if (!element || !floats(element)) return false;
  const { backgroundColor, opacity, visibility } = styleOf(element);
  const alpha = alphaOf(backgroundColor) * Number(opacity);
  const dims = alpha > 0.05 && alpha < 0.95 && visibility === "visible";
  return dims && area(overlap(rectOf(element), viewport())) > 0.9 * area(viewport());
}

const layerOf = (element: Element) => Number(styleOf(element).zIndex) || 0;

/** Many dialogs state no role, but float above the page, and are called one or lie on a backdrop. */
function dressedAsDialog(element: Element): boolean {
  if (element === document.body || !floats(element)) return false;
  if (/(^|[\s_-])(modal|dialog|lightbox)($|\s)/i.test(element.getAttribute("class") ?? "")) return true;
  if (!isFixed(element)) return false;
  const before = element.previousElementSibling;
  const liesOn = before !== null && isBackdrop(before) && layerOf(element) >= layerOf(before);
  return liesOn || (element.childElementCount > 0 && (isBackdrop(element) || isBackdrop(element.firstElementChild)));
}

export const landmarkRole = memo((element: Element): string => {
  const role = explicitRole(element);
  if (role === "alertdialog") return "dialog";
  if (role) return Object.values(LANDMARKS).includes(role) ? role : "";
  if (dressedAsDialog(element)) return "dialog";
  const native = LANDMARKS[element.localName] ?? "";
  const local =
    /^(banner|contentinfo)$/.test(native) &&
    element.parentElement?.closest("main, article, section, aside, nav, dialog");
  return local ? "" : native;
});

const landmarkAround = memo((element: Element): Element | undefined => {
  const parent = parentOf(element);
  return landmarkRole(element) ? element : parent ? landmarkAround(parent) : undefined;
});

export function landmarkOf(element: Element): string {
  const landmark = landmarkAround(element);
  return landmark ? landmarkRole(landmark) : "";
}

export function dialogAround(element: Element): Element | undefined {
  return closest(element, (each) => landmarkRole(each) === "dialog");
}

const groupName = memo((element: Element): string => {
  const caption =
    /^(fieldset|table|details)$/.test(element.localName) &&
    element.querySelector(":scope > :is(legend, caption, summary)");
  if (caption) return spokenText(caption);
  const labelled = element.hasAttribute("aria-label") || element.hasAttribute("aria-labelledby");
  return labelled ? statedName(element) : "";
});

const groupAround = memo((element: Element): Element | undefined => {
  const parent = parentOf(element);
  return groupName(element) ? element : parent ? groupAround(parent) : undefined;
});

/** A heading speaks for the rest of its section or landmark, and no further. */
const reachOf = memo((heading: Element): Element => {
  const bounds = "section, article, dialog, fieldset, form, li, [role=dialog], [role=tabpanel]";
  return closest(heading, (each) => is(each, bounds)) ?? landmarkAround(heading) ?? document.documentElement;
});

/** The label beside a run of radio buttons or segments, which says what they are a choice of. */
function choiceLabel(radio: Element): string {
  for (let box = parentOf(radio), up = 0; box && up < 4 && !is(box, "form, fieldset, tr"); box = parentOf(box), up++) {
    const several =
      radio.localName === "input" ? box.querySelectorAll("[type=radio]").length > 1 : box.childElementCount > 1;
    if (several) return groupName(box) ? "" : labelBeside(box).text;
  }
  return "";
}

/** The nearest of the group that holds an element and the last of the headings before it. */
export function sectionOf(element: Element, headings: Element[]): string {
  const asked = seenRole(element) === "radio" && choiceLabel(element);
  if (asked) return asked;
  const parent = parentOf(element);
  const group = parent ? groupAround(parent) : undefined;
  const landmark = landmarkAround(element);
  const speaks = (each: Element) => within(element, reachOf(each)) && (!landmark || within(each, landmark));
  let heading: Element | undefined;
  for (let i = headings.length - 1; i >= 0 && i >= headings.length - 12 && !heading; i--) {
    if (speaks(headings[i] as Element)) heading = headings[i];
  }
  if (group && !(heading && within(heading, group))) return cut(withoutPictures(groupName(group)), 100);
  return heading ? cut(withoutPictures(spokenText(heading)), 100) : "";
}
