// Preparing fields for input, and setting those that no trusted input can set.

import { mention } from "../dom/hit";
import { visible } from "../dom/layout";
import { forget } from "../dom/memo";
import { nameOf } from "../dom/name";
import * as role from "../dom/role";
import { closest, focusedElement, shadowOf } from "../dom/tree";
import { editorAround } from "../read/field-text";
import { seenRole } from "../see/look";
import { wake } from "./commit";
import { remember } from "./read-back";
import { Refused } from "./refusal";
import { segmentsIn } from "./segments";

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
  text: (element) => role.takesText(element) || /^(slider|spinbutton)$/.test(seenRole(element)),
  tick: (element) => role.tickOf(element) !== undefined,
  options: (element) =>
    /^(combobox|listbox)$/.test(seenRole(element)) ||
    element.matches("[aria-haspopup=listbox], input:is(:not([type]), [type=text], [type=search])"),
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
  if (need === "text" && inside.length <= 8 && segmentsIn(element).length > 0) return element;
  const usable = need === "text" ? inside.filter((each) => visible(each) || editorAround(each)) : inside;
  return usable.length === 1 ? usable[0] : undefined;
}

/** How a value gets into a field. */
export type Method = "insert" | "editor" | "script" | "arrows" | "parts" | "none";

export function methodFor(field: Element, text: string): Method {
  if (!role.takesText(field)) return "arrows";
  if (editorAround(field) || !(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement))
    return "editor";
  const invalid = (why: string) => new Refused("invalid_value", why);
  // Backspace in an empty field would reach for what comes before it, such as a tag.
  if (text === "" && field.value === "" && !field.validity.badInput) return "none";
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

export type Caret = "all" | "end" | "keep";

/** Gives an element the focus, and returns it, or the field that the page has put in its place for that. */
export function focus(element: Element): Element {
  const [name, place] = [nameOf(element), element.getBoundingClientRect()];
  // An editable document has no element that takes the focus for it.
  if (element === document.body) window.focus();
  wake(element);
  (element as HTMLElement).focus({ preventScroll: true });
  forget();
  const holder = focusedElement();
  if (holder === element) return element;
  const replaced = !element.isConnected || !visible(element);
  if (replaced && holder && role.takesText(element) && role.takesText(holder) && nameOf(holder) === name) {
    const { left, right, top, bottom } = holder.getBoundingClientRect();
    if (left < place.right && right > place.left && top < place.bottom && bottom > place.top) return holder;
  }
  if (!element.isConnected) throw new Refused("stale", "the page replaced it when it got the focus");
  throw new Refused("focus_lost", `the focus is on ${mention(holder)}`, true);
}

/** Selects the text of a field that has the focus, or moves to the end of it. */
export function placeCaret(field: Element, caret: Caret): void {
  remember(field);
  if (caret === "keep" || editorAround(field)) return;
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) field.select();
  else getSelection()?.selectAllChildren(field);
  // Email and number fields have no setSelectionRange.
  if (caret === "end") getSelection()?.modify("move", "forward", "documentboundary");
}

/** Asked once the field has the focus: some are read-only until then, to keep autofill away. */
export function requireWritable(field: Element): void {
  if (role.readOnly(field)) throw new Refused("read_only", "it is read-only", true);
}

export function announce(field: Element): void {
  field.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

export function setValue(field: Element, text: string): void {
  (field as HTMLInputElement).value = text;
  announce(field);
}

/**
 * Offers text to an editor as pasted, and reports whether it took it. Editors take pasted text as it is,
 * where they would indent typed text, close its brackets or lose its line breaks.
 */
export function paste(editor: Element, text: string): boolean {
  if (focusedElement() !== editor) throw new Refused("focus_lost", `the focus is on ${mention(focusedElement())}`);
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  const init = { clipboardData, bubbles: true, cancelable: true, composed: true };
  // Not all that take it cancel the event.
  const watcher = new MutationObserver(() => {});
  watcher.observe(editor, { subtree: true, childList: true, characterData: true });
  const taken = !editor.dispatchEvent(new ClipboardEvent("paste", init)) || watcher.takeRecords().length > 0;
  watcher.disconnect();
  return taken;
}
