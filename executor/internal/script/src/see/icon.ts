// What a control without words is called: by what the markup says of its icon, or else by the drawing.

import { styleOf } from "../dom/layout";
import { memo } from "../dom/memo";
import { attribute, fold } from "../dom/strings";
import { childrenOf, hostOf, parentOf } from "../dom/tree";
import { ligatureOf, pictureOf } from "./glyphs";
import { splitWords, tellingClasses } from "./marks";
import { shapeOf } from "./shape";

/** Words that a class or a file name has for the sake of looks, or of a state. */
const DECOR =
  /^(btn|button|icons?|ico|fa[srlb]?|mdi|bi|lucide|feather|glyphicon|material|symbols|outlined?|solid|regular|svg|png|gif|jpe?g|webp|img|image|ui|xs|sm|md|lg|xl|fw|primary|secondary|default|widget|element|enabled|only|css|js|root|base|mui|ant|anticon|el|is|small|medium|large|size|color|variant|ripple|touch|wrapper|container|inner|ghost|round(ed)?|circle|filled|active|selected|marked|starred|focus(ed|able)?|hover|notranslate|react|aria|view|box|border|neutral|look|draggable|.|.*\d.*)$/i;

/** A class by which an icon set names its picture. */
const PICTURE = /^(fa|bi|mdi|ti|ri|pi|ph|lucide|feather)-|icon-[a-z]/i;

/** The names of common icons, by the words that the markup may have for them. What an icon does comes before its looks. */
const NAMES: [RegExp, string][] = [
  [/\b(delete|destroy)\b/, "Delete"],
  [/\bremove\b/, "Remove"],
  [/\b(trash|bin)\b/, "Delete"],
  [/\b(edit|pencil|pen)\b/, "Edit"],
  [/\bclear\b/, "Clear"],
  [/\b(close|dismiss|times|xmark|cross|cancel)\b/, "Close"],
  [/\b(add|plus)\b/, "Add"],
  [/\b(more|ellipsis|kebab|dots)\b/, "More"],
  [/\b(settings|gear|cog)\b/, "Settings"],
  [/\b(search|magnify|magnifier)\b/, "Search"],
  [/\b(hamburger|burger|bars)\b/, "Menu"],
  [/\bstar\b/, "Star"],
  [/\b(refresh|reload)\b/, "Refresh"],
  [/\b(bell|notifications?)\b/, "Notifications"],
  [/\bprint(er)?\b/, "Print"],
];

/** Words after which a picture's name no longer says what it does: "zoom plus" adds nothing, and "trash restore" deletes nothing. */
const QUALIFIED = /\b(restore|undo|undelete|zoom|minus|off|slash|un\w+|not|no)\b|search plus/;

function wordsOf(sources: string[]): string[] {
  const speakable = (word: string) =>
    !DECOR.test(word) && (/[aeiouy]|[^a-z]/.test(word) || word.length <= 3) && !/[^aeiouy]{5}/.test(word);
  return [...new Set(splitWords(sources.join(" ")).filter(speakable))];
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
    /Icon$/.test(attribute(element, "data-testid")) ? attribute(element, "data-testid") : "",
    element.localName.includes("-") ? attribute(element, "name") : "",
    ligatureOf(element) || (element.getAttribute("aria-hidden") === "true" ? (element.textContent ?? "") : ""),
    element.localName === "i" && element.classList.contains("icon") ? element.className : "",
    ...[...element.classList].filter((name) => PICTURE.test(name)).map((name) => name.replace(/^.*icon-/i, "")),
  ];
}

function ownMarks(element: Element): string[] {
  const stated = ["data-action", "name", "id", "data-testid"].map((name) => attribute(element, name));
  return [...stated, ...tellingClasses(attribute(element, "class"))];
}

interface Icon {
  /** What the markup calls the picture, what it calls the control, and what the picture shows. */
  pictured: string[];
  marked: string[];
  drawn: string;
}

function readIcon(element: Element): Icon {
  const parts = [element];
  for (const part of parts) if (parts.length < 6) parts.push(...childrenOf(part).slice(0, 3));
  const host = hostOf(element);
  if (host) parts.push(host);
  const pictured = wordsOf(parts.flatMap(picturesOf));
  const marked = wordsOf((pictured.length > 0 ? [element] : parts).flatMap(ownMarks));
  const svg = pictured.length === 0 && parts.find((part) => part.localName === "svg");
  const drawn = svg ? shapeOf(svg) : pictureOf(fold(element.textContent ?? ""));
  return { pictured, marked, drawn };
}

/** The icons of a list's rows are the same over and over. */
const sameMarkup = memo((_: string): { icon?: Icon } => ({}));

const iconOf = memo((element: Element): Icon => {
  const plain = element.getRootNode() === document && element.childElementCount <= 2 && !/-/.test(element.localName);
  const known = plain ? sameMarkup(element.outerHTML + element.parentElement?.getAttribute("class")) : {};
  known.icon ??= readIcon(element);
  return known.icon;
});

/** All that is known of an icon, for a guard to judge. */
export function iconWords(element: Element): string {
  const { pictured, marked, drawn } = iconOf(element);
  const words = [...new Set([...pictured, ...marked.slice(0, 6), drawn])].join(" ").trim();
  return words || wordsOf([lastPart(attribute(element, "href"))]).join(" ");
}

/** A few words on an icon, without those that it only shares with the boxes around it. */
export function iconHint(element: Element): string {
  const { pictured, marked, drawn } = iconOf(element);
  const around = [parentOf(element), parentOf(parentOf(element) ?? element)];
  const shared = splitWords(around.map((each) => each?.getAttribute("class")).join(" "));
  const own = marked.filter((word) => !shared.includes(word));
  const words = new Set([...pictured, ...(own.length > 0 || pictured.length > 0 ? own : marked)].slice(0, 4));
  return (drawn ? [...words.add(drawn)] : [...words]).join(" ") || iconWords(element);
}

/** The name of a common icon; "" for any other. */
export function iconName(element: Element): string {
  const { pictured, marked, drawn } = iconOf(element);
  const named = (words: string) => (QUALIFIED.test(words) ? "" : NAMES.find(([says]) => says.test(words))?.[1]);
  if (
    marked.some((word) => /^(handle|drag|grip)$/.test(word)) &&
    !/^(close|trash|pencil)$/.test(drawn) &&
    /bars|burger|dots|ellipsis/.test(`${pictured} ${drawn}`)
  )
    return "Drag";
  const shown = named(pictured.join(" ") || drawn);
  // A cross may close, clear or remove. Any other control's classes say as much of its place as of its job.
  const meant = named(marked.join(" "));
  if (shown === "Close" && meant && /^(Delete|Remove|Clear)$/.test(meant)) return meant;
  return shown ?? (pictured.length === 0 && !drawn && marked.length <= 3 ? (meant ?? "") : "");
}
