// An element's own facts. The field names are those of the Element message.

import { frameIdOf } from "../dom/frames";
import { type Identity, identify } from "../dom/identity";
import { type Rect, rectOf, surfaceOf } from "../dom/layout";
import { isField, isPage, spokenText } from "../dom/name";
import * as role from "../dom/role";
import { partsOf } from "../dom/row";
import { attribute, cut, fold, hasWords } from "../dom/strings";
import { focusedElement, referenced } from "../dom/tree";
import { fieldText } from "./field-text";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A false or empty fact is left undefined, which keeps it out of the JSON. */
export interface Facts {
  /** The identity's id, for which the executor puts a ref. */
  ref: string;
  role: string;
  name: string;
  box: Box;
  value?: string;
  checked?: boolean;
  selected?: true;
  disabled?: true;
  focused?: true;
  required?: true;
  covered?: true;
  section?: string;
  row?: string;
  href?: string;
  options?: { label: string; value: string; selected?: true; disabled?: true }[];
  expanded?: boolean;
  editable?: true;
  input_type?: string;
  placeholder?: string;
  hint?: string;
  in_viewport?: true;
  hidden?: true;
  revealed_by?: string;
  form?: number;
  default_button?: true;
  landmark?: string;
  invalid?: string;
  filled?: true;
  read_only?: true;
  range?: { min?: number; max?: number; step?: number };
  clears_on_scroll?: true;
  opens_on_hover?: true;
}

export function flag(value: boolean): true | undefined {
  return value || undefined;
}

export function boxOf({ left, top, right, bottom }: Rect): Box {
  return { x: Math.round(left), y: Math.round(top), width: Math.round(right - left), height: Math.round(bottom - top) };
}

/** Words that a class or a file name has for the sake of looks alone. */
const DECOR =
  /^(btn|button|icons?|ico|fa[srlb]?|mdi|bi|glyphicon|material|symbols|outlined?|solid|regular|svg|png|gif|jpe?g|webp|img|image|ui|xs|sm|md|lg|xl|fw|primary|secondary|default|flex|inline|block|css|js|.|.*\d.*)$/i;

function iconWords(element: Element): string {
  const sources: string[] = [];
  for (const each of [element, ...[...element.querySelectorAll("*")].slice(0, 4)]) {
    const image = each.getAttribute("src") ?? (each.localName === "use" ? (each as SVGUseElement).href.baseVal : "");
    const { backgroundImage, content } = getComputedStyle(each);
    const address = image || (/url\("([^"]*)"/.exec(backgroundImage + content)?.[1] ?? "");
    if (!address.startsWith("data:")) sources.push(address.split("?")[0]?.split(/[/#]/).pop() ?? "");
    sources.push(
      attribute(each, "data-icon"),
      attribute(each, "class"),
      attribute(each, "id"),
      attribute(each, "data-testid"),
    );
    if (each.getAttribute("aria-hidden") === "true") sources.push(each.textContent ?? "");
  }
  const words = sources
    .join(" ")
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u);
  return [...new Set(words.filter((word) => word && !DECOR.test(word)))].slice(0, 6).join(" ");
}

function hintOf(element: Element, name: string): string {
  const title = attribute(element, "title") || attribute(element, "data-tooltip");
  const hints = [title === name ? "" : title];
  if (isField(element) || role.isToggle(element)) hints.push(attribute(element, "name") || attribute(element, "id"));
  else if (!hasWords(name)) hints.push(iconWords(element));
  // A label may hide the words that a person sees on the control.
  else if (element.hasAttribute("aria-label") && !name.includes(spokenText(element))) hints.push(spokenText(element));
  return cut(fold(hints.join(" ")), 100);
}

function rangeOf(element: Element): Facts["range"] {
  const slider = element.matches("input[type=range]");
  const number = (native: string, aria: string, usual: number) => {
    const value = Number.parseFloat(element.getAttribute(native) ?? element.getAttribute(aria) ?? "");
    return Number.isFinite(value) ? value : slider ? usual : undefined;
  };
  return {
    min: number("min", "aria-valuemin", 0),
    max: number("max", "aria-valuemax", 100),
    step: number("step", "step", 1),
  };
}

function complaintOf(element: Element): string {
  if (element.getAttribute("aria-invalid") === "true") {
    const notes = [...referenced(element, "aria-errormessage"), ...referenced(element, "aria-describedby")];
    return cut(notes.map(spokenText).find(Boolean) ?? "invalid", 200);
  }
  return element.matches(":user-invalid") ? (element as HTMLInputElement).validationMessage : "";
}

function describeField(element: Element, facts: Facts): void {
  const value = fieldText(element);
  const password = role.isPassword(element);
  facts.value = password ? undefined : cut(value, 2000) || undefined;
  facts.filled = flag(value !== "");
  facts.read_only = flag(role.readOnly(element));
  facts.editable = flag(role.takesText(element) && !facts.read_only);
  facts.placeholder = attribute(element, "placeholder") || undefined;
  if (password) facts.input_type = "password";
  if (facts.role === "slider" || facts.role === "spinbutton") facts.range = rangeOf(element);
  if (element instanceof HTMLSelectElement) {
    facts.input_type = element.multiple ? "select-multiple" : "select";
    facts.options = [...element.options]
      .filter((option) => !option.hidden)
      .map((option) => ({
        label: fold(option.label),
        value: option.value,
        selected: flag(option.selected),
        disabled: flag(option.matches(":disabled")),
      }));
  }
}

export function describe({ id, element, name, row }: Identity, kind: string): Facts {
  const tick = role.tickOf(element);
  const current = element.getAttribute("aria-current");
  const facts: Facts = {
    ref: String(id),
    role: kind,
    name,
    box: boxOf(rectOf(surfaceOf(element))),
    checked: tick === "mixed" ? undefined : tick,
    selected: flag(element.getAttribute("aria-selected") === "true" || (current !== null && current !== "false")),
    disabled: flag(role.disabled(element)),
    focused: flag(element.matches(":focus") && element === focusedElement() && !frameIdOf(element)),
    expanded: role.expandedOf(element),
    hint: hintOf(element, name) || undefined,
    row:
      (row &&
        cut(
          partsOf(row, element)
            .map((part) => part.text)
            .join(" "),
          160,
        )) ||
      undefined,
  };
  if (element instanceof HTMLAnchorElement || element instanceof HTMLAreaElement) {
    facts.href = cut(element.href, 2000) || undefined;
    return facts;
  }
  if (element.matches("input, button, textarea")) facts.input_type = (element as HTMLInputElement).type;
  if (isField(element) || facts.input_type === "file") describeField(element, facts);
  facts.required = flag(element.matches(":required, [aria-required=true]"));
  facts.invalid = complaintOf(element) || undefined;
  return facts;
}

/** The facts of any element, whether or not a capture would list it. */
export function describeAny(element: Element): Facts {
  return describe(identify(element), role.controlRole(element) || (isPage(element) ? "document" : "clickable"));
}
