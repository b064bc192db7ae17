// The status and error messages on show.

import { restless } from "../dom/activity";
import { placeOf } from "../dom/layout";
import { spokenText } from "../dom/name";
import { closestControl, explicitRole } from "../dom/role";
import { attribute, cut, hasWords } from "../dom/strings";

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
  ...WORDS.map((word) => `[class*=${word} i]`),
  "[id*=error i]",
  "#status",
  "#message",
  ".status",
  ".message",
].join();
const NAMED = new RegExp(`(^|[^a-z])(${WORDS.join("|")}|status|message)(s|box|msg|note|list)?($|[^a-z])`);
const BAD = /(^|[^a-z])(error|invalid|danger|fail(ed|ure)?)(s|box|msg|note|list)?($|[^a-z])/;
const HARMLESS = /success|info|notice|warning/;
const MOST = 10;

function marksOf(element: Element): string {
  // A heading's or a term's id is an anchor made from its words, and says nothing of its purpose.
  const id = element.matches("div, span, p, small, label, ul") ? attribute(element, "id") : "";
  return `${attribute(element, "class")} ${/^[\w-]+$/.test(id) ? id : ""}`
    .replace(/([a-z])([A-Z])/g, "$1-$2")
    .toLowerCase();
}

function isMessage(element: Element): boolean {
  if (!element.matches(BY_ROLE)) {
    if (
      !NAMED.test(marksOf(element)) ||
      closestControl(element) ||
      element.closest("pre, code, dt, h1, h2, h3, h4, h5, h6")
    )
      return false;
    if (element === document.body || element === document.documentElement) return false;
  }
  return (
    placeOf(element).reachable &&
    !element.querySelector("input:not([type=hidden]), select, textarea") &&
    !restless(element)
  );
}

export function messagesIn(roots: ParentNode[]): Message[] {
  const found = roots
    .flatMap((root) => [...root.querySelectorAll(LIKELY)])
    .slice(0, 300)
    .filter(isMessage);
  const messages = new Map<string, Message>();
  let outer: Element | undefined;
  for (const element of found) {
    const text = spokenText(element);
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
