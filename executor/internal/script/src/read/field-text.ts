// What a field holds.

import { spokenText } from "../dom/name";
import { explicitRole, isEditingHost } from "../dom/role";
import { fold } from "../dom/strings";
import { frameOf, shownChoice } from "../see/dropdown";
import { seenRole } from "../see/look";
import { showsChoice } from "../see/naming";

/**
 * Code editors take keys through an all but invisible field, and draw the text beside it. This is the
 * editor around such a field.
 */
export function editorAround(field: Element): HTMLElement | undefined {
  const proxy = field instanceof HTMLTextAreaElement || Boolean((field as { editContext?: unknown }).editContext);
  if (!proxy || !field.checkVisibility()) return undefined;
  const tiny = (box: Element) => box.clientWidth <= 12 || box.clientHeight <= 3;
  const clips = (box: Element) => {
    const { display, overflow } = getComputedStyle(box);
    return overflow !== "visible" && display !== "inline" && display !== "contents";
  };
  const wrapper = field.parentElement;
  if (!tiny(field) && !(wrapper && tiny(wrapper) && clips(wrapper))) return undefined;
  for (let box = field.parentElement, up = 0; box && box !== document.body && up < 3; box = box.parentElement, up++) {
    if (box.clientWidth > 40 && box.clientHeight > 12) return box;
  }
  return undefined;
}

export function fieldText(field: Element): string {
  if (field instanceof HTMLSelectElement)
    return [...field.selectedOptions].map((option) => fold(option.label)).join(", ");
  if (field instanceof HTMLInputElement && field.type === "file")
    return [...(field.files ?? [])].map((file) => file.name).join(", ");
  const editor = editorAround(field);
  if (editor) return editorText(editor);
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) return field.value;
  if (showsChoice(field)) return shownChoice(field);
  if (isEditingHost(field) && showsPlaceholder(field)) return "";
  if (isEditingHost(field))
    // biome-ignore lint/performance/useDomNodeTextContent: its line breaks are part of the value
    return (field as HTMLElement).innerText
      .replace(/\uFEFF/g, "")
      .replace(/\u00A0/g, " ")
      .trim();
  const stated = field.getAttribute("aria-valuenow") ?? field.getAttribute("aria-valuetext");
  if (stated !== null) return stated;
  if (seenRole(field) === "slider") return spokenText(field) || readout(field);
  if (explicitRole(field) !== "listbox") return spokenText(field);
  return [...field.querySelectorAll("[aria-selected=true]")].map(spokenText).join(", ");
}

/** What a person reads in a field. A combo box may draw its choice beside its own, empty text. */
export function shownValue(field: Element): string {
  const frame = frameOf(field);
  return fieldText(field) || (frame ? shownChoice(frame) : "");
}

/** The number that is shown next to a slider's track, for a handle that states none. */
function readout(handle: Element): string {
  const track = explicitRole(handle) ? handle.parentElement : handle;
  const numbers = [track?.nextElementSibling, track?.previousElementSibling].flatMap((each) => {
    if (!each) return [];
    const field = each instanceof HTMLInputElement ? each : each.querySelector("input");
    return /^(?:[^\d:]*:)?\s*\p{Sc}?(-?\d+(?:\.\d+)?)\s*%?$/u.exec(field?.value ?? spokenText(each))?.[1] ?? [];
  });
  // Between two numbers stand the ends of the scale, or another slider's readout.
  return numbers.length === 1 ? (numbers[0] as string) : "";
}

/** Whether all the text of an editable region is a prompt that can be neither edited nor pressed. */
function showsPlaceholder(host: Element): boolean {
  const prompt = host.querySelector("[contenteditable=false]");
  if (!prompt || getComputedStyle(prompt).pointerEvents !== "none") return false;
  return (host.textContent ?? "").replace(prompt.textContent ?? "", "").trim() === "";
}

/** An editor's lines, without its line numbers and the text that it draws only to measure it. */
function editorText(editor: HTMLElement): string {
  const isFurniture = (element: Element) =>
    element.localName === "textarea" || /gutter|margin|measure|line-?number/i.test(element.getAttribute("class") ?? "");
  const read = (element: Element): string => {
    if (isFurniture(element) || !element.checkVisibility({ visibilityProperty: true })) return "";
    const blocks = [...element.children].filter((child) => getComputedStyle(child).display === "block");
    return blocks.length === 0 ? (element.textContent ?? "") : blocks.map(read).filter(Boolean).join("\n");
  };
  return read(editor)
    .replace(/\u200B/g, "")
    .replace(/\u00A0/g, " ")
    .trim();
}
