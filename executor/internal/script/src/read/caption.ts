// The words that a person sees on a control, where a screen reader is told others.

import { rectOf } from "../dom/layout";
import { isField, spokenText } from "../dom/name";
import { fold, hasWords } from "../dom/strings";

const LONGEST = 100;
const FOR_READERS = "[class*=sr-only], [class*=visually], [class*=screen-reader], [class*=sronly], [class*=a11y]";

function unseen(element: Element): boolean {
  const { left, right } = rectOf(element);
  return right - left <= 1;
}

export function captionOf(element: Element, name: string): string {
  const labelled = element.hasAttribute("aria-label") || element.hasAttribute("aria-labelledby");
  if ((!labelled && !element.firstElementChild) || name.length > 2 * LONGEST - 2 || isField(element)) return "";
  const asides = [...element.querySelectorAll(FOR_READERS)].filter(unseen);
  if (!labelled && asides.length === 0) return "";
  const shown = fold(asides.reduce((text, aside) => text.replace(spokenText(aside), " "), spokenText(element)));
  return shown !== name && shown.length <= LONGEST && hasWords(shown) ? shown : "";
}
