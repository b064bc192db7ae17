// The words that a person sees on a control, where a screen reader is told others.

import { labelsOf } from "../dom/labels";
import { rectOf } from "../dom/layout";
import { isField, spokenText } from "../dom/name";
import { isToggle } from "../dom/role";
import { attribute, fold, hasWords } from "../dom/strings";
import { labelOf, namedByIcon, showsChoice } from "../see/naming";

const LONGEST = 100;
const FOR_READERS = "[class*=sr-only], [class*=visually], [class*=screen-reader], [class*=sronly], [class*=a11y]";

function unseen(element: Element): boolean {
  const { left, right } = rectOf(element);
  return right - left <= 1;
}

/** A field's label as it is drawn, where a placeholder or a tooltip has become the name. */
function fieldCaption(field: Element, name: string): string {
  const label = labelsOf(field)[0];
  if (!label) return name !== "" && name === attribute(field, "placeholder") ? labelOf(field).text : "";
  const renamed = [field, label].some((each) => each.matches("[aria-label], [aria-labelledby]"));
  return renamed && !unseen(label) && !label.querySelector("select, textarea") ? fold(label.textContent ?? "") : "";
}

export function captionOf(element: Element, name: string): string {
  if (showsChoice(element)) return "";
  if (namedByIcon(element)) return spokenText(element);
  if (isField(element) || isToggle(element)) {
    const shown = fieldCaption(element, name);
    if (shown && !name.includes(shown) && shown.length <= LONGEST && hasWords(shown)) return shown;
  }
  const labelled = element.hasAttribute("aria-label") || element.hasAttribute("aria-labelledby");
  if ((!labelled && !element.firstElementChild) || name.length > 2 * LONGEST - 2 || isField(element)) return "";
  const asides = [...element.querySelectorAll(FOR_READERS)].filter(unseen);
  if (!labelled && asides.length === 0) return "";
  const shown = fold(asides.reduce((text, aside) => text.replace(spokenText(aside), " "), spokenText(element)));
  return shown !== name && shown.length <= LONGEST && hasWords(shown) ? shown : "";
}
