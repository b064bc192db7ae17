// Accessible names, by the W3C's rules for computing them. One departure: a field inside another
// control's label lends it no value, for a name must not change as a person types.

import { ligatureOf, withoutPictures } from "../see/glyphs";
import { labelIn } from "../see/label";
import { closesItsTab } from "../see/marks";
import { seenName } from "../see/naming";
import { labelsOf } from "./labels";
import { area, overlap, rectOf, styleOf } from "./layout";
import { memo } from "./memo";
import { explicitRole, takesText } from "./role";
import { matcher, sheetFacts, shownOnHover, switchedOnHover } from "./sheets";
import { attribute, cut, fold, UNSPOKEN } from "./strings";
import { childNodesOf, isElement, isText, referenced, rootOf } from "./tree";

const LONGEST = 200;

interface Walk {
  /** The element being named. */
  subject: Element;
  /** Whether this is inside an aria-labelledby, which is not followed twice. */
  referenced: boolean;
  /** Whether hidden text counts, as it does when the element that was pointed at is hidden itself. */
  hiddenToo: boolean;
}

export const isField = memo((element: Element): boolean => {
  if (takesText(element) || element instanceof HTMLSelectElement) return true;
  return /^(textbox|searchbox|combobox|listbox|slider|spinbutton)$/.test(explicitRole(element));
});

const withGeneratedText = memo((root: Document) => matcher(sheetFacts(root).generated));

function generatedText(element: Element, pseudo: "::before" | "::after"): string {
  const possible =
    withGeneratedText(document).has(element) || !sheetFacts(document).complete || rootOf(element) !== document;
  if (!possible) return "";
  const { content, display } = getComputedStyle(element, pseudo);
  // What follows a slash is the text meant for readers, in place of what is drawn.
  const spoken = /["')] \/ (".*)$/.exec(content)?.[1] ?? content.replace(/url\("[^"]*"\)/g, "");
  const text = [...spoken.matchAll(/"((?:[^"\\]|\\.)*)"/g)].map((match) => match[1]?.replace(/\\(.)/g, "$1")).join("");
  // A label's colon, and the star of a required field, only dress it.
  return display === "none" || /^\s*[*:：]\s*$/.test(text) ? "" : display === "inline" ? text : ` ${text} `;
}

/** A script may set the elements themselves, which leaves the attribute empty. */
function labellers(element: Element): readonly Element[] {
  if (element.getAttribute("aria-labelledby") === "") return element.ariaLabelledByElements ?? [];
  return referenced(element, "aria-labelledby");
}

/** The name that an element is given, as against the one that its content spells. */
function givenName(element: Element, walk: Walk): string {
  if (!walk.referenced) {
    const labels = labellers(element).map((label) => {
      const inner = {
        subject: walk.subject,
        referenced: true,
        hiddenToo: !label.checkVisibility({ visibilityProperty: true }),
      };
      const content = () => (isField(label) ? "" : fold(contentName(label, inner)));
      return givenName(label, inner) || content() || attribute(label, "title");
    });
    const text = fold(labels.join(" "));
    if (text) return text;
  }
  return attribute(element, "aria-label") || nativeName(element, walk);
}

function nativeName(element: Element, walk: Walk): string {
  const labels = element === walk.subject ? labelsOf(element) : [];
  if (labels.length > 0) {
    const text = fold(labels.map((label) => attribute(label, "aria-label") || labelText(label, walk)).join(" "));
    if (text) return text;
  }
  if (element instanceof HTMLInputElement) {
    if (element.type === "image")
      return attribute(element, "alt") || attribute(element, "value") || attribute(element, "title") || "Submit";
    if (!/^(button|submit|reset)$/.test(element.type)) return "";
    return attribute(element, "value") || { submit: "Submit", reset: "Reset" }[element.type] || "";
  }
  if (element.localName === "img" || element.localName === "area")
    return /^(none|presentation)$/.test(explicitRole(element)) ? "" : attribute(element, "alt");
  if (element instanceof SVGElement) return fold(element.querySelector(":scope > title")?.textContent ?? "");
  return "";
}

function labelText(label: Element, walk: Walk): string {
  const hiddenToo = !label.checkVisibility({ visibilityProperty: true });
  const split = !hiddenToo && label.childElementCount > 0 ? labelIn(label) : undefined;
  return split?.description ? split.text : contentName(label, { ...walk, hiddenToo });
}

function contentName(element: Element, walk: Walk, ownText = true): string {
  if (ligatureOf(element)) return " ";
  let text = generatedText(element, "::before");
  for (const node of childNodesOf(element)) {
    if (isText(node)) text += ownText ? node.data : "";
    else if (isElement(node)) text += childName(node, walk);
    if (text.length > 20 * LONGEST) break;
  }
  return text + generatedText(element, "::after");
}

/** A menu or a tooltip that comes out beside other words. It would rename the thing that opens it. */
function popsUp(element: Element, subject: Element): boolean {
  const holdsItems = () => element.childElementCount > 1 || element.querySelector("a[href], button, li") !== null;
  const pops = shownOnHover(document).has(element)
    ? switchedOnHover(document).has(element) || holdsItems()
    : element.firstElementChild !== null && listsBelow(element, subject) && holdsItems();
  return pops && fold(subject.textContent ?? "").length > fold(element.textContent ?? "").length;
}

/** Whether an element is a branch of a list's item, or floats outside the thing that holds it. */
function listsBelow(element: Element, subject: Element): boolean {
  if (subject.localName === "li" && /^(ul|ol|menu)$/.test(element.localName)) return true;
  if (styleOf(element).position !== "absolute" || area(rectOf(subject)) === 0) return false;
  return area(overlap(rectOf(element), rectOf(subject))) <= area(rectOf(element)) / 2;
}

function childName(element: Element, walk: Walk): string {
  if (UNSPOKEN.has(element.localName)) return "";
  if (element.getAttribute("aria-hidden") === "true" && !(walk.referenced && walk.hiddenToo)) return "";
  if (element === walk.subject || element.localName === "br" || isField(element) || popsUp(element, walk.subject))
    return " ";
  if (explicitRole(walk.subject) === "tab" && closesItsTab(element)) return " ";
  // A submenu or a subtree is not part of the name of the item that holds it.
  if (/^(menu|group)$/.test(explicitRole(element)) && /^(menuitem|treeitem)$/.test(explicitRole(walk.subject)))
    return " ";
  const style = styleOf(element);
  const { display } = style;
  // What is hidden along with its control is part of the name. What is hidden within it is not.
  if (display === "none" && !(walk.hiddenToo && walk.referenced)) return "";
  if (!walk.hiddenToo && style.visibility !== "visible")
    return element.firstElementChild ? contentName(element, walk, false) : "";
  const given = givenName(element, walk);
  if (given) return ` ${given} `;
  const content = contentName(element, walk);
  const text = content.trim() || !element.hasAttribute("title") ? content : attribute(element, "title");
  return display === "inline" || display === "contents" ? text : ` ${text} `;
}

/** The text that an element shows, without what its fields hold. */
export const spokenText = memo((element: Element): string => {
  const hiddenToo = !element.checkVisibility({ visibilityProperty: true }) && styleOf(element).display !== "contents";
  return fold(contentName(element, { subject: element, referenced: false, hiddenToo }));
});

/** The name that the markup gives to a group, a dialog or a control; "" if it gives none. */
export function statedName(element: Element): string {
  return givenName(element, { subject: element, referenced: false, hiddenToo: false });
}

export function isPage(element: Element): boolean {
  return element === document.body || element === document.documentElement;
}

export const nameOf = memo((element: Element): string =>
  isPage(element) && !isField(element) ? "" : cut(withoutPictures(seenName(element)), LONGEST),
);
