// Further words about a control: its tooltip, and what its icon is called.

import { styleOf } from "../dom/layout";
import { isField, spokenText } from "../dom/name";
import { nearbyLabel } from "../dom/nearby-label";
import { isToggle } from "../dom/role";
import { attribute, cut, fold, hasWords } from "../dom/strings";
import { childrenOf, hostOf } from "../dom/tree";
import { lacksLabel, widgetLabel } from "./widget-label";

export const TOOLTIPS = [
  "title",
  "data-tooltip",
  "data-tip",
  "data-title",
  "data-original-title",
  "data-bs-original-title",
];

/** Words that a class or a file name has for the sake of looks alone. */
const DECOR =
  /^(btn|button|icons?|ico|fa[srlb]?|mdi|bi|lucide|feather|glyphicon|material|symbols|outlined?|solid|regular|svg|png|gif|jpe?g|webp|img|image|ui|xs|sm|md|lg|xl|fw|primary|secondary|default|widget|element|enabled|only|css|js|.|.*\d.*)$/i;

/** A class that sets one style, and says nothing of purpose. */
const STYLING =
  /[:[/]|^-?([mp][trblxyse]?|[whzd]|size|min|max|gap|text|bg|border|rounded|shadow|flex|grid|items|justify|font|inline|block|absolute|relative|transition|duration|cursor|opacity|ring|outline|shrink|float|pull)(-|$)|(^|-)(corner|state)-/;

/** A class by which an icon set names its picture. */
const PICTURE = /^(fa|bi|mdi|ti|ri|pi|ph|lucide|feather)-|icon-[a-z]/i;

function wordsOf(sources: string[]): string {
  const words = sources
    .join(" ")
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u);
  return [...new Set(words.filter((word) => word && !DECOR.test(word)))].slice(0, 6).join(" ");
}

function lastPart(address: string): string {
  return /^(data|javascript):/.test(address) ? "" : (address.split("?")[0]?.split(/[/#]/).findLast(Boolean) ?? "");
}

function picturesOf(element: Element): string[] {
  const image = element.getAttribute("src") ?? (element instanceof SVGUseElement ? element.href.baseVal : "");
  const { backgroundImage, maskImage, content } = styleOf(element);
  return [
    lastPart(image || (/url\("([^"]*)"/.exec(backgroundImage + maskImage + content)?.[1] ?? "")),
    attribute(element, "data-icon"),
    attribute(element, "icon"),
    element.localName.includes("-") ? attribute(element, "name") : "",
    element.getAttribute("aria-hidden") === "true" ? (element.textContent ?? "") : "",
    ...[...element.classList].filter((name) => PICTURE.test(name)).map((name) => name.replace(/^.*icon-/i, "")),
  ];
}

function marksOf(element: Element): string[] {
  return [
    ...["data-action", "name", "id", "data-testid"].map((name) => attribute(element, name)),
    ...[...element.classList].filter((name) => !STYLING.test(name)),
  ];
}

export function iconWords(element: Element): string {
  const parts = [element];
  for (const part of parts) if (parts.length < 6) parts.push(...childrenOf(part).slice(0, 3));
  const host = hostOf(element);
  if (host) parts.push(host);
  const pictures = parts.flatMap(picturesOf);
  const others = wordsOf(pictures) ? [] : parts.slice(1).flatMap(marksOf);
  return wordsOf([...pictures, ...marksOf(element), ...others]) || wordsOf([lastPart(attribute(element, "href"))]);
}

const DATE_FORM = /\b(?:[dtj]{1,2}|m{1,4}|y{4})[-/. ](?:m{1,4}|dd?)[-/., ]+(?:[yja]{2,4}|dd?)\b/i;

/** A form such as DD/MM/YYYY that the text beside a field asks for. */
function dateForm(field: Element): string {
  const root = field.getRootNode() as Document | ShadowRoot;
  const notes = attribute(field, "aria-describedby")
    .split(" ")
    .map((id): Node | null => root.getElementById(id));
  const next = field.nextElementSibling;
  if (next && next.childElementCount === 0 && next.localName !== "label") notes.push(next);
  if (field.nextSibling?.nodeType === Node.TEXT_NODE) notes.push(field.nextSibling);
  const said = notes.map((note) => note?.textContent?.slice(0, 200));
  return DATE_FORM.exec(said.join("\n"))?.[0] ?? "";
}

export function hintOf(element: Element, name: string): string {
  const label = lacksLabel(element, name) && widgetLabel(element);
  if (label) return cut(label, 100);
  const worded = hasWords(name);
  const tooltip = (worded ? TOOLTIPS.slice(0, 2) : TOOLTIPS).map((each) => attribute(element, each)).find(Boolean);
  const hints = [tooltip === name ? "" : (tooltip ?? "")];
  if (isField(element) || isToggle(element)) {
    if (name && name === attribute(element, "placeholder")) hints.push(nearbyLabel(element, spokenText));
    if (isField(element)) hints.push(dateForm(element));
    hints.push(attribute(element, "name") || attribute(element, "id"));
  } else if (!worded) hints.push(iconWords(element));
  // A label may hide the words that a person sees on the control.
  else if (element.hasAttribute("aria-label") && !name.includes(spokenText(element))) hints.push(spokenText(element));
  return cut(fold(hints.join(" ")), 100);
}
