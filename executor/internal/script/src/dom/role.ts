// What kind of control an element is, and its states.

import { lookOf, type Tick } from "../see/look";
import { markedState } from "../see/marks";
import { drawnToggle } from "../see/toggle";
import { memo } from "./memo";
import { closest, is, parentOf } from "./tree";

const WIDGETS = new Set(
  `button link checkbox radio switch tab option menuitem menuitemcheckbox menuitemradio treeitem
  textbox searchbox combobox listbox slider spinbutton`.split(/\s+/),
);

const INPUT_ROLES: Record<string, string> = {
  button: "button",
  submit: "button",
  reset: "button",
  image: "button",
  file: "button",
  color: "textbox",
  checkbox: "checkbox",
  radio: "radio",
  range: "slider",
  number: "spinbutton",
  search: "searchbox",
  hidden: "",
};

/** Roles whose name comes from their content, and in which nothing else is a control of its own. */
export const PRESSED = /^(button|link|tab|option|menuitem\w*|checkbox|radio|switch)$/;

const STRUCTURES =
  /^(alert|alertdialog|application|article|banner|cell|columnheader|complementary|contentinfo|dialog|document|feed|figure|form|generic|grid|gridcell|group|heading|image|img|list|listitem|log|main|menu|menubar|navigation|none|note|presentation|progressbar|radiogroup|region|row|rowgroup|rowheader|search|separator|status|table|tablist|tabpanel|timer|toolbar|tooltip|tree|treegrid)$/;

/** Older slider widgets state no role, but their handle takes the focus and is called a handle. */
function isSliderHandle(element: Element): boolean {
  return element.hasAttribute("tabindex") && /slider\S*(handle|thumb)/i.test(element.getAttribute("class") ?? "");
}

/** The first of the roles that it states which is a known one. */
export function explicitRole(element: Element): string {
  const stated = element.getAttribute("role");
  if (!stated) return isSliderHandle(element) ? "slider" : "";
  // Some dropdowns call the words of their choice a text box.
  if (
    stated === "textbox" &&
    element.localName === "span" &&
    element.ariaReadOnly === "true" &&
    element.parentElement?.closest("[role=combobox]")
  )
    return "none";
  const roles = stated.trim().toLowerCase().split(/\s+/);
  return roles.find((role) => WIDGETS.has(role) || STRUCTURES.test(role)) ?? roles[0] ?? "";
}

/** The outermost element of an editable region. */
export function isEditingHost(element: Element): boolean {
  if (!(element instanceof HTMLElement)) return false;
  if ((element as { editContext?: unknown }).editContext) return true;
  if (!(element.hasAttribute("contenteditable") || element === document.body) || !element.isContentEditable)
    return false;
  return (
    element === document.body || (element !== document.documentElement && !element.parentElement?.isContentEditable)
  );
}

function nativeRole(element: Element): string {
  switch (element.localName) {
    case "a":
    case "area":
      return element.hasAttribute("href") || element.hasAttribute("xlink:href") ? "link" : "";
    case "button":
    case "summary":
      return "button";
    case "textarea":
      return "textbox";
    case "select": {
      const select = element as HTMLSelectElement;
      return select.multiple || select.size > 1 ? "listbox" : "combobox";
    }
    case "input": {
      const role = INPUT_ROLES[(element as HTMLInputElement).type] ?? "textbox";
      return element.hasAttribute("list") && /^(text|search)box$/.test(role) ? "combobox" : role;
    }
    case "body":
      return isEditingHost(element) ? "textbox" : "";
    default:
      return element.hasAttribute("contenteditable") && isEditingHost(element) ? "textbox" : "";
  }
}

/** The role of a native control or an ARIA widget; "" for anything else. */
export function controlRole(element: Element): string {
  const role = explicitRole(element);
  if (WIDGETS.has(role)) return role;
  return nativeRole(element) || (/^(gridcell|row)$/.test(role) && element.hasAttribute("tabindex") ? role : "");
}

export function closestControl(element: Element | null): Element | undefined {
  return closest(element, (each) => controlRole(each) !== "");
}

/** Whether it is of a kind that takes a value as text, be it read-only or not. */
export function takesText(element: Element): boolean {
  if (element instanceof HTMLInputElement)
    return !/^(button|submit|reset|image|file|checkbox|radio|hidden)$/.test(element.type);
  return element instanceof HTMLTextAreaElement || isEditingHost(element);
}

const ariaDisabled = memo((element: Element): boolean => {
  const stated = element.getAttribute("aria-disabled");
  if (stated) return stated === "true";
  const parent = parentOf(element);
  return parent !== null && (is(parent, "button:disabled") || ariaDisabled(parent));
});

export function disabled(element: Element): boolean {
  return element.matches(":disabled, li.disabled > a:only-child") || ariaDisabled(element);
}

export function readOnly(element: Element): boolean {
  return (takesText(element) && element.hasAttribute("readonly")) || element.getAttribute("aria-readonly") === "true";
}

export function isToggle(element: Element): element is HTMLInputElement {
  return element instanceof HTMLInputElement && (element.type === "checkbox" || element.type === "radio");
}

/** The state that a picture of a box shows, if a label has one. A bare check mark may be there in both states. */
function drawnTick(label: Element): boolean | undefined {
  const shows = (selector: string) =>
    [...label.querySelectorAll(selector)].some((icon) =>
      icon.checkVisibility({ opacityProperty: true, visibilityProperty: true }),
    );
  const [on, off] = [shows("[class*=check-square], .glyphicon-check"), shows("[class*=-unchecked]")];
  return on === off ? undefined : on;
}

/** Its tick; undefined for what cannot be ticked. */
export function tickOf(element: Element): Tick | undefined {
  // In a group of toggle buttons the label shows the state, and the unseen box may disagree with it.
  const button = element.matches("[data-toggle=buttons] label.btn > [type=checkbox]") && element.parentElement;
  if (button) return drawnTick(button) ?? button.classList.contains("active");
  // A widget that hides its box may keep the state beside it, and let the box fall behind.
  const shadowed = element.hasAttribute("aria-checked") && element.clientWidth === 0;
  if (isToggle(element) && !shadowed) return element.indeterminate ? "mixed" : element.checked;
  const stated = element.getAttribute("aria-checked") ?? element.getAttribute("aria-pressed");
  if (stated === "mixed") return stated;
  if (stated) return stated === "true";
  if (!/^(checkbox|radio|switch|menuitemcheckbox|menuitemradio)$/.test(explicitRole(element)))
    return lookOf(element).tick;
  return drawnToggle(element)?.tick ?? markedState(element) ?? false;
}

export function expandedOf(element: Element): boolean | undefined {
  if (element.localName === "summary") return element.parentElement?.hasAttribute("open");
  if (isToggle(element)) return element.hasAttribute("aria-haspopup") ? element.checked : undefined;
  const stated = element.getAttribute("aria-expanded");
  if (stated) return stated === "true";
  return (element as HTMLButtonElement).popoverTargetElement?.matches(":popover-open") ?? lookOf(element).expanded;
}

/** A "show password" button turns the field into plain text; it is a password all the same. */
const passwords = new WeakSet<Element>();

export function markPassword(element: Element): void {
  passwords.add(element);
}

export function isPassword(element: Element): boolean {
  if (!(element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)) return false;
  const masked = getComputedStyle(element).getPropertyValue("-webkit-text-security");
  if (element.type === "password" || /-password\b/.test(element.autocomplete) || /disc|circle|square/.test(masked)) {
    passwords.add(element);
  }
  return passwords.has(element);
}

export function formOf(element: Element): HTMLFormElement | null {
  return "form" in element && element.form instanceof HTMLFormElement ? element.form : element.closest("form");
}

const defaultButtonsIn = memo((root: ParentNode) => {
  const buttons = [...root.querySelectorAll<HTMLButtonElement>("button:default, input:default")];
  return Map.groupBy(
    buttons.filter((button) => !isToggle(button)),
    (button) => button.form,
  );
});

/** The button that Enter activates in a form. */
export function defaultButtonOf(form: HTMLFormElement): Element | undefined {
  return defaultButtonsIn(form.getRootNode() as ParentNode).get(form)?.[0];
}
