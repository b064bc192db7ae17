import { isPassword } from "../dom/role";
import { textBlocks } from "./text";

/** What a person reads in an element: a field's value, a select's choice, or else its text. */
export function shownText(element: Element): string {
  if (isPassword(element)) return "";
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map(({ label }) => label).join(", ");
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) return element.value;
  return textBlocks(element, {})
    .flatMap(({ kind, text }) => (kind === "frame" ? [] : text))
    .join("\n");
}
