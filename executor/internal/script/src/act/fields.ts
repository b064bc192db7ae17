// Preparing fields for input, setting those that no trusted input can set, and reading them back.

import { frameIdOf } from "../dom/frames";
import { mention } from "../dom/hit";
import { visible } from "../dom/layout";
import { forget } from "../dom/memo";
import { nameOf } from "../dom/name";
import * as role from "../dom/role";
import { fold } from "../dom/strings";
import { allRoots, closest, focusedElement, referenced, shadowOf, within } from "../dom/tree";
import { editorAround, fieldText } from "../read/field-text";
import { requireUsable } from "./guard";
import { Refused } from "./refusal";

/** What an action needs of its element. */
export type Need = "text" | "tick" | "options" | "files" | "any";

const FORMATS: Record<string, string | undefined> = {
  date: "2030-12-31",
  time: "23:59",
  "datetime-local": "2030-12-31T23:59",
  month: "2030-12",
  week: "2030-W52",
  color: "#ff8800",
  range: "a number on its scale",
};

const FITS: Record<Need, (element: Element) => boolean> = {
  text: (element) => role.takesText(element) || role.explicitRole(element) === "slider",
  tick: (element) => role.tickOf(element) !== undefined,
  options: (element) =>
    /^(combobox|listbox)$/.test(role.controlRole(element)) || element.matches("[aria-haspopup=listbox]"),
  files: (element) => element.matches("input[type=file]"),
  any: () => true,
};

/** The control that is meant when an element is named: itself, its label's, or the only one that it wraps. */
export function controlFor(element: Element, need: Need): Element | undefined {
  const fits = FITS[need];
  if (fits(element)) return element;
  const labelled = element.closest("label")?.control;
  if (labelled && fits(labelled) && !role.closestControl(element)) return labelled;
  if (need === "text" && element instanceof HTMLElement && element.isContentEditable)
    return closest(element, role.isEditingHost);
  if (element === document.body || /^(button|link)$/.test(role.controlRole(element))) return undefined;
  const inside = [element, shadowOf(element)].flatMap((root) => [...(root?.querySelectorAll("*") ?? [])]).filter(fits);
  const usable = need === "text" ? inside.filter((each) => visible(each) || editorAround(each)) : inside;
  return usable.length === 1 ? usable[0] : undefined;
}

/** How a value gets into a field. */
export type Method = "insert" | "editor" | "script" | "arrows";

export function methodFor(field: Element, text: string): Method {
  if (role.readOnly(field)) throw new Refused("read_only", "it is read-only", true);
  if (!role.takesText(field)) return "arrows";
  if (editorAround(field) || !(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement))
    return "editor";
  const invalid = (why: string) => new Refused("invalid_value", why);
  if (field.maxLength >= 0 && text.length > field.maxLength)
    throw invalid(`it takes at most ${field.maxLength} characters`);
  if (field instanceof HTMLTextAreaElement) return "insert";
  if (/[\r\n]/.test(text)) throw invalid("it takes one line");
  const format = field.type === "number" ? "a number" : FORMATS[field.type];
  if (!format) return "insert";
  // A copy shows what the browser would make of the text, without touching the field.
  const copy = field.cloneNode() as HTMLInputElement;
  copy.value = text;
  const kept =
    field.type === "range" ? text !== "" && Number(copy.value) === Number(text) : copy.value !== "" || text === "";
  if (!kept || (field.type === "color" && copy.value !== text.toLowerCase()))
    throw invalid(`it takes ${/^a /.test(format) ? format : `text such as ${format}`}`);
  return field.type === "number" ? "insert" : "script";
}

/** Gives an element the focus, and selects its text or moves to the end of it. */
export function focus(element: Element, caret: "all" | "end" | "keep"): void {
  (element as HTMLElement).focus({ preventScroll: true });
  forget();
  if (!element.isConnected) throw new Refused("stale", "the page replaced it when it got the focus");
  if (focusedElement() !== element)
    throw new Refused("focus_lost", `the focus is on ${mention(focusedElement())}`, true);
  if (caret === "keep" || editorAround(element)) return;
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) element.select();
  else getSelection()?.selectAllChildren(element);
  // Email and number fields have no setSelectionRange.
  if (caret === "end") getSelection()?.modify("move", "forward", "documentboundary");
}

function announce(field: Element): void {
  field.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

export function setValue(field: Element, text: string): void {
  (field as HTMLInputElement).value = text;
  announce(field);
}

function pick<T>(options: T[], wanted: string, label: (option: T) => string, value: (option: T) => string | null): T {
  const name = fold(wanted);
  const tests = [
    (option: T) => label(option) === name,
    (option: T) => value(option) === wanted,
    (option: T) => label(option).toLowerCase() === name.toLowerCase(),
  ];
  for (const test of tests) {
    const found = options.find(test);
    if (found) return found;
  }
  const offered = options.slice(0, 20).map((option) => JSON.stringify(label(option)));
  const more = options.length > offered.length ? ` and ${options.length - offered.length} more` : "";
  throw new Refused(
    "option_missing",
    `it has no option ${JSON.stringify(wanted)}; it has ${offered.join(", ") || "none"}${more}`,
    true,
  );
}

export function findOptions(select: HTMLSelectElement, wanted: string[]): HTMLOptionElement[] {
  requireUsable(select);
  if (wanted.length > 1 && !select.multiple) throw new Refused("invalid_value", "it takes one option only");
  const offered = [...select.options].filter((option) => !option.hidden);
  return wanted.map((each) => {
    const option = pick(
      offered,
      each,
      (one) => fold(one.label),
      (one) => one.value,
    );
    if (option.matches(":disabled"))
      throw new Refused("disabled", `its option ${JSON.stringify(each)} is disabled`, true);
    return option;
  });
}

/** Chooses options, and returns their labels. A choice that changes nothing sends no event, as for a person. */
export function choose(select: HTMLSelectElement, options: HTMLOptionElement[]): string {
  const labels = [...select.options].filter((option) => options.includes(option)).map((option) => fold(option.label));
  if ([...select.options].some((option) => option.selected !== options.includes(option))) {
    for (const option of select.options)
      if (select.multiple || options.includes(option)) option.selected = options.includes(option);
    announce(select);
  }
  return labels.join(", ");
}

/** The options that a list box, or the list that a combo box has opened, shows. */
export function widgetOptions(widget: Element): Element[] {
  const lists = [widget, ...referenced(widget, "aria-controls"), ...referenced(widget, "aria-owns")];
  const shown = allRoots()
    .flatMap((root) => [...root.querySelectorAll("[role=option]")])
    .filter(visible);
  const own = shown.filter((option) => lists.some((list) => within(option, list)));
  return own.length > 0 || lists.length > 1 || role.expandedOf(widget) !== true ? own : shown;
}

export function widgetOption(widget: Element, wanted: string): Element {
  return pick(widgetOptions(widget), wanted, nameOf, (option) => option.getAttribute("data-value"));
}

export interface Reading {
  /** Absent for a password. */
  value?: string;
  checked?: boolean;
  /** Whether the field holds the text that was asked about, give or take the page's formatting. */
  holds: boolean;
}

function essence(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s\p{P}\p{Sm}\p{Sc}\u200B]/gu, "");
}

function holds(field: Element, value: string, text: string): boolean {
  if (value === text || role.isPassword(field)) return value === text;
  const number = (each: string) => Number(each.replace(/[\s,\p{Sc}%]/gu, "") || Number.NaN);
  if (Number.isFinite(number(text)) && number(value) === number(text)) return true;
  // A lost sign or decimal point makes another number.
  if (/^-\d|^\d+\.\d+$/.test(text) && Number.isFinite(number(value))) return false;
  const [has, wanted] = [essence(value), essence(text)];
  if (wanted === "") return has === "" && (text === "" || value !== "");
  // A mask may add a country code or a unit; an editor draws only the lines in view.
  if (has.includes(wanted) && has.length <= wanted.length + 3) return true;
  return field.localName !== "input" && has.length > 200 && wanted.includes(has);
}

export function readBack(original: Element, text: string): Reading {
  // A field that the page has rebuilt lives on as the one that has the focus.
  const successor = focusedElement();
  const field = !original.isConnected && successor && role.takesText(successor) ? successor : original;
  const tick = role.tickOf(field);
  if (tick !== undefined) return { checked: tick === "mixed" ? undefined : tick, holds: true };
  const value = fieldText(field);
  return { value: role.isPassword(field) ? undefined : value, holds: holds(field, value, text) };
}

/** The control that a press on the element, or that key in it, would activate. Choosing is not activating. */
export function activatedBy(element: Element, key: "pointer" | "Enter" | "Space"): Element | undefined {
  const control = role.closestControl(element) ?? element.closest("label")?.control ?? element;
  const kind = role.controlRole(control);
  const form = role.formOf(control);
  if (key === "Enter" && form && control.matches("input, select") && kind !== "button")
    return role.defaultButtonOf(form);
  const activates = control !== document.body && !frameIdOf(control) && /^(button|link|menuitem|)$/.test(kind);
  return activates ? control : undefined;
}
