// The status and error messages on show.

import { restless } from "../dom/activity";
import { labelsOf } from "../dom/labels";
import { isFixed, placeOf, rectOf, styleOf } from "../dom/layout";
import { isPage, nameOf, spokenText } from "../dom/name";
import { closestControl, explicitRole } from "../dom/role";
import { attribute, cut, hasWords } from "../dom/strings";
import { closest } from "../dom/tree";
import { linesIn } from "../see/lines";
import { filled, heightOf, px, widthOf } from "../see/paint";

export interface Message {
  text: string;
  error?: true;
}

const WORDS = [
  "error",
  "alert",
  "invalid",
  "danger",
  "warning",
  "success",
  "toast",
  "snackbar",
  "flash",
  "notice",
  "notification",
];
const BY_ROLE = "[role=alert], [role=status], [aria-live=polite], [aria-live=assertive], output";
const LIKELY = [
  BY_ROLE,
  // Without their first letter they match in camel case too, at half the cost of ignoring case.
  ...WORDS.map((word) => `[class*=${word.slice(1)}]`),
  "[id*=rror]",
  "#status",
  "#message",
  ".status",
  ".message",
].join();
const NAMED = new RegExp(`(^|[^a-z])(${WORDS.join("|")}|status|message)(s|box|msg|note|list)?($|[^a-z])`);
const BAD = /(^|[^a-z])(error|invalid|danger|fail(ed|ure)?)(s|box|msg|note|list)?($|[^a-z])/;
const HARMLESS = /success|info|notice|warning/;
const MOST = 10;

/** Words that give only a colour, and those that make a box with that colour a message. */
const TONE = /danger|warning|success|invalid/;
const BOX = /error|alert|toast|snackbar|flash|noti|message|msg|feedback|banner/;
const ORNAMENT = /badge|admonition|callout|(^|[^a-z])(tag|chip|pill|label|icon|count)($|[^a-z])/;
const GOOD_NEWS = /success|saved|sent|thank|done|complete|updated|created|added|成功|已/i;

function marksOf(element: Element): string {
  // A heading's or a section's id is an anchor made from its words, and says nothing of its purpose.
  const id = element.matches("div, span, p, small, label, ul") ? attribute(element, "id") : "";
  const anchor = !/^[\w-]+$/.test(id) || element.querySelector(":scope > :is(h1, h2, h3, h4)");
  return `${attribute(element, "class")} ${anchor ? "" : id}`.replace(/([a-z])([A-Z])/g, "$1-$2").toLowerCase();
}

/** Whether it states something of one record among others, such as an order's status. */
function inRecord(element: Element, marks: string): boolean {
  const row = element.closest("tr, li");
  if (!row || row === element || !(row.previousElementSibling ?? row.nextElementSibling)) return false;
  return !BOX.test(marks) || (row.matches("table:has(thead) tr") && !row.querySelector("input, select, textarea"));
}

/** A word or two on a patch of colour says what state a thing is in, however alarming its colour. */
function drawnAsBadge(element: Element, marks: string): boolean {
  const [style, box] = [styleOf(element), rectOf(element)];
  const small = heightOf(box) <= 32 && widthOf(box) <= 200 && style.position !== "fixed";
  if (!small || !filled(style) || px(style.borderTopLeftRadius) === 0 || (BOX.test(marks) && !/stat(us|e)/.test(marks)))
    return false;
  return /^\S+( \S+){0,2}$/.test(spokenText(element)) && !/[.!…]$/.test(spokenText(element));
}

/** Notifications and messages are also things that a page lists, or has settings for. */
function listsThings(element: Element, marks: string): boolean {
  if (/error|alert|toast|snackbar|flash|danger|warning|success/.test(marks) || closest(element, isFixed)) return false;
  const subject = /notifications?-(?!(message|msg|text|content|banner|bar|box|container|area|wrapper|info)\b)/.test(
    marks,
  );
  return subject || linesIn(element).length > 3;
}

/** Whether its class or its id makes a message of an element that has no role to say so. */
function dressedAsMessage(element: Element): boolean {
  const marks = marksOf(element);
  if (!NAMED.test(marks) || ORNAMENT.test(marks) || isPage(element) || closestControl(element)) return false;
  if (drawnAsBadge(element, marks) || listsThings(element, marks)) return false;
  if (element.closest("pre, code, dt, h1, h2, h3, h4, h5, h6") || inRecord(element, marks)) return false;
  // Validators write their complaints as a second label.
  if (element instanceof HTMLLabelElement && element.control && labelsOf(element.control)[0] === element) return false;
  if (BOX.test(marks) || !TONE.test(marks)) return true;
  if (element.querySelector("button, h1, h2, h3, h4")) return false;
  const text = spokenText(element);
  return (
    !/(text|bg|border)-/.test(marks) || element.closest("form") !== null || soundsBad(text) || GOOD_NEWS.test(text)
  );
}

function isMessage(element: Element): boolean {
  return (
    placeOf(element).reachable &&
    (element.matches(BY_ROLE)
      ? !(element.closest("tr, li") && drawnAsBadge(element, ""))
      : dressedAsMessage(element)) &&
    // One that is fading in counts already.
    (styleOf(element).opacity !== "0" || element.getAnimations().length > 0) &&
    !element.querySelector("input:not([type=hidden]), select, textarea") &&
    !restless(element)
  );
}

/** A message's words, without those of the button that dismisses it. */
function wordsOf(message: Element): string {
  const text = spokenText(message);
  const button = message.querySelector("button");
  const name = button ? nameOf(button) : "";
  if (!/^(close|dismiss|[×✕✖x]$|关闭)/i.test(name)) return text;
  return (
    text.endsWith(name) ? text.slice(0, -name.length) : text.startsWith(name) ? text.slice(name.length) : text
  ).trim();
}

/** The elements that may be messages, by their markup alone. */
export function likelyMessages(roots: ParentNode[]): Element[] {
  return roots.flatMap((root) => [...root.querySelectorAll(LIKELY)]);
}

export function messagesAmong(likely: Element[]): Message[] {
  const found = likely.filter(isMessage).slice(0, 100);
  const messages = new Map<string, Message>();
  let outer: Element | undefined;
  for (const element of found) {
    const text = wordsOf(element);
    if (outer?.contains(element) || !hasWords(text) || text.length > 600) continue;
    outer = element;
    const marks = found
      .filter((each) => element.contains(each))
      .map(marksOf)
      .join(" ");
    const error = BAD.test(marks) || (explicitRole(element) === "alert" && !HARMLESS.test(marks) && soundsBad(text));
    messages.set(text, { text: cut(text, 300), error: error || undefined });
  }
  return [...messages.values()].sort((a, b) => Number(b.error ?? false) - Number(a.error ?? false)).slice(0, MOST);
}

/** An alert announces good news as well as bad, so its words have to tell. */
function soundsBad(text: string): boolean {
  return /\b(error|fail\w*|invalid|incorrect|wrong|required|must|cannot|can't|couldn't|not|unable|denied|declined|expired|try again|please)\b|错误|失败|无效|不能|必须|请/i.test(
    text,
  );
}
