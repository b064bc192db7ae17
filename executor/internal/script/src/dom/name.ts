// Accessible names, by the W3C's rules for computing them. One departure: a field inside another
// control's label lends it no value, for a name must not change as a person types.

import { styleOf } from "./layout";
import { memo } from "./memo";
import { nearbyLabel } from "./nearby-label";
import { controlRole, explicitRole, isToggle, takesText } from "./role";
import { matching, sheetFacts } from "./sheets";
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

export function isField(element: Element): boolean {
  if (takesText(element) || element instanceof HTMLSelectElement) return true;
  return /^(textbox|searchbox|combobox|listbox|slider|spinbutton)$/.test(explicitRole(element));
}

const withGeneratedText = memo((root: Document) => matching(sheetFacts(root).generated));

function generatedText(element: Element, pseudo: "::before" | "::after"): string {
  const possible =
    withGeneratedText(document).has(element) || !sheetFacts(document).complete || rootOf(element) !== document;
  if (!possible) return "";
  const { content, display } = getComputedStyle(element, pseudo);
  // What follows a slash is the text meant for readers, in place of what is drawn.
  const spoken = /["')] \/ (".*)$/.exec(content)?.[1] ?? content.replace(/url\("[^"]*"\)/g, "");
  const text = [...spoken.matchAll(/"((?:[^"\\]|\\.)*)"/g)].map((match) => match[1]?.replace(/\\(.)/g, "$1")).join("");
  return display === "none" ? "" : display === "inline" ? text : ` ${text} `;
}

/** The name that an element is given, as against the one that its content spells. */
function givenName(element: Element, walk: Walk): string {
  if (!walk.referenced) {
    const labels = referenced(element, "aria-labelledby").map((label) => {
      const inner = {
        subject: walk.subject,
        referenced: true,
        hiddenToo: !label.checkVisibility({ visibilityProperty: true }),
      };
      return givenName(label, inner) || (isField(label) ? "" : contentName(label, inner));
    });
    const text = fold(labels.join(" "));
    if (text) return text;
  }
  return attribute(element, "aria-label") || nativeName(element, walk);
}

function nativeName(element: Element, walk: Walk): string {
  const labels = element === walk.subject ? (element as HTMLInputElement).labels : null;
  if (labels?.length) {
    const text = fold([...labels].map((label) => attribute(label, "aria-label") || labelText(label, walk)).join(" "));
    if (text) return text;
  }
  if (element instanceof HTMLInputElement) {
    if (element.type === "image")
      return attribute(element, "alt") || attribute(element, "value") || attribute(element, "title") || "Submit";
    if (!/^(button|submit|reset)$/.test(element.type)) return "";
    return attribute(element, "value") || { submit: "Submit", reset: "Reset" }[element.type] || "";
  }
  if (element.localName === "img" || element.localName === "area") return attribute(element, "alt");
  if (element instanceof SVGElement) return fold(element.querySelector(":scope > title")?.textContent ?? "");
  return "";
}

function labelText(label: Element, walk: Walk): string {
  return contentName(label, { ...walk, hiddenToo: !label.checkVisibility({ visibilityProperty: true }) });
}

function contentName(element: Element, walk: Walk): string {
  let text = generatedText(element, "::before");
  for (const node of childNodesOf(element)) {
    if (isText(node)) text += node.data;
    else if (isElement(node)) text += childName(node, walk);
    if (text.length > 20 * LONGEST) break;
  }
  return text + generatedText(element, "::after");
}

function childName(element: Element, walk: Walk): string {
  if (UNSPOKEN.has(element.localName) || element.getAttribute("aria-hidden") === "true") return "";
  if (element === walk.subject || element.localName === "br" || isField(element)) return " ";
  // A submenu or a subtree is not part of the name of the item that holds it.
  if (/^(menu|group)$/.test(explicitRole(element)) && /^(menuitem|treeitem)$/.test(explicitRole(walk.subject)))
    return " ";
  const style = styleOf(element);
  const { display } = style;
  if (!walk.hiddenToo && (display === "none" || style.visibility !== "visible")) return "";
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

export const nameOf = memo((element: Element): string => {
  const field = isField(element);
  if (isPage(element) && !field) return "";
  const name =
    statedName(element) ||
    (field ? "" : spokenText(element)) ||
    attribute(element, "title") ||
    attribute(element, "placeholder") ||
    attribute(element, "aria-placeholder") ||
    attribute(element, "data-placeholder");
  if (name) return cut(name, LONGEST);
  const wantsLabel =
    field ||
    isToggle(element) ||
    element.matches("input[type=file]") ||
    /^(checkbox|radio|switch)$/.test(controlRole(element));
  return wantsLabel ? nearbyLabel(element, spokenText) : "";
});
