// What a press or a key would do, as far as the page says. The executor judges whether that is dangerous.

import { frameIdOf } from "../dom/frames";
import { rendered, styleOf } from "../dom/layout";
import { nameOf, spokenText, statedName } from "../dom/name";
import * as role from "../dom/role";
import { attribute, cut, fold, hasWords, UNSPOKEN } from "../dom/strings";
import { childNodesOf, isElement, isText, parentOf } from "../dom/tree";
import { dialogAround } from "../read/context";
import { fieldText } from "../read/field-text";
import { iconWords } from "../see/icon";
import { namedByIcon, TOOLTIPS } from "../see/naming";

export type Key = "pointer" | "Enter" | "Space" | "Delete" | "ArrowUp" | "ArrowDown";

interface Choice {
  label: string;
  of?: string;
  box: boolean;
  /** Whether it is not as the page came. */
  changed: boolean;
}

/** The field names are those of the executor's danger.Stakes. */
export interface Stakes {
  erases?: boolean;
  choice?: Choice;
  /** The name first. */
  labels?: string[];
  icon?: string;
  wordless?: boolean;
  link?: string;
  inMenu?: boolean;
  row?: boolean;
  confirms?: boolean;
  /** The text that the control answers, a line to each block, and whether that is a dialog's. */
  question?: string;
  inDialog?: boolean;
  /** What the control's form would carry out. */
  chosen?: Choice[];
}

const LONGEST_QUESTION = 1500;
const CHOICES = "select, [role=combobox], input[type=radio]:checked, input[type=checkbox]:checked";
const FIELDS = "textarea, input:is(:not([type]), [type=text], [type=email], [type=number], [type=tel], [type=date])";
const SCRIPTED = /^(onclick|data-(turbo-)?(method|confirm)|(data-)?hx-(post|put|patch|delete))$/;

/** The text of a box without that of its controls; undefined if there is too much for a question. */
function proseOf(box: Element): string | undefined {
  let text = "";
  const visit = (element: Element) => {
    for (const node of childNodesOf(element)) {
      if (text.length > LONGEST_QUESTION) return;
      if (isText(node)) text += node.data.replace(/\s+/g, " ");
      if (!isElement(node) || UNSPOKEN.has(node.localName) || !rendered(node)) continue;
      const { display, cursor } = styleOf(node);
      if (role.controlRole(node) !== "link" && (role.controlRole(node) || cursor === "pointer")) continue;
      const gap = display === "inline" && node.localName !== "br" ? "" : "\n";
      text += gap;
      visit(node);
      text += gap;
    }
  };
  visit(box);
  return text.length > LONGEST_QUESTION ? undefined : text;
}

const isForm = (box: Element) => [...box.querySelectorAll(FIELDS)].filter(rendered).length > 1;

function questionFor(control: Element): Stakes {
  const dialog = dialogAround(control);
  if (dialog) {
    // What a dialog of many fields or many words is for, only its title says.
    const title = statedName(dialog) || spokenText(dialog.querySelector("h1, h2, h3, h4, [role=heading]") ?? control);
    return { inDialog: true, question: (isForm(dialog) ? undefined : proseOf(dialog)) ?? title };
  }
  let question = "";
  for (let box = parentOf(control), up = 0; box && up < 5 && !/[?？]/.test(question); box = parentOf(box), up++) {
    const prose = box.childElementCount > 50 || isForm(box) ? undefined : proseOf(box);
    if (prose === undefined) break;
    question = prose;
  }
  return { question };
}

function choiceOf(control: Element): Choice {
  if (control instanceof HTMLInputElement && role.isToggle(control))
    return { label: nameOf(control), box: control.type === "checkbox", changed: !control.defaultChecked };
  const untouched =
    control instanceof HTMLSelectElement &&
    [...control.selectedOptions].every((option) => option.defaultSelected || option.index === 0);
  return { label: cut(fieldText(control), 200), of: nameOf(control), box: false, changed: !untouched };
}

function chosenFor(control: Element): Choice[] {
  let scope: Element | null = role.formOf(control);
  for (let box = parentOf(control), up = 0; !scope && box && up < 3; box = parentOf(box), up++)
    if (box.querySelector(CHOICES)) scope = box;
  const choices = [...(scope?.querySelectorAll(CHOICES) ?? [])].filter((each) => !role.disabled(each));
  return choices.slice(0, 200).map(choiceOf);
}

/** The address of a link that does nothing but lead there. */
function plainLink(control: Element): string | undefined {
  if (!(control instanceof HTMLAnchorElement) || role.controlRole(control) !== "link") return undefined;
  const scripted = control.getAttributeNames().some((name) => SCRIPTED.test(name));
  return scripted || !/^http.*[^#]$/.test(control.href) ? undefined : control.href;
}

function labelsOf(control: Element): string[] {
  const titled = [control, ...[...control.querySelectorAll("[title], [aria-label], [alt]")].slice(0, 1)];
  // A row that takes clicks has the labels of its buttons inside it.
  const own = titled.filter((each) => each === control || role.closestControl(each) === control);
  const stated = own.flatMap((each) => ["aria-label", "alt", ...TOOLTIPS].map((name) => attribute(each, name)));
  const value = control instanceof HTMLInputElement ? fold(control.value) : "";
  return [...new Set([nameOf(control), spokenText(control), value, ...stated])].filter(Boolean).map((l) => cut(l, 300));
}

/** An arrow key chooses a closed select's next option. */
function stepOf(control: Element, by: number): Stakes {
  const next = control instanceof HTMLSelectElement ? control.options[control.selectedIndex + by] : undefined;
  return next ? { choice: { label: next.label, box: false, changed: true } } : {};
}

export function stakesOf(element: Element, key: Key): Stakes {
  let control: Element | undefined = role.closestControl(element) ?? element.closest("label")?.control ?? element;
  if (key === "Delete") return { erases: !role.takesText(control) && !(element as HTMLElement).isContentEditable };
  if (key === "ArrowUp" || key === "ArrowDown") return stepOf(control, key === "ArrowUp" ? -1 : 1);
  const form = role.formOf(control);
  if (key === "Enter" && !form && control.localName === "input" && role.takesText(control) && dialogAround(control))
    return { confirms: true, ...questionFor(control) };
  if (key === "Enter" && form && control.matches("input, select") && role.controlRole(control) !== "button")
    control = role.defaultButtonOf(form);
  if (!control || control === document.body || frameIdOf(control)) return {};
  const kind = role.controlRole(control);
  if (/^(option|radio|checkbox|switch|menuitemradio)$/.test(kind))
    return role.tickOf(control) === true
      ? {}
      : { choice: { label: nameOf(control), box: /checkbox|switch/.test(kind), changed: true } };
  if (!/^(button|link|menuitem|)$/.test(kind)) return {};
  const labels = labelsOf(control);
  // A cross or a lone letter is an icon too, and so is a picture that only the browser calls "Submit".
  const unnamed = control.matches("input[type=image]:not([alt], [aria-label], [title])");
  const worded =
    !unnamed && !namedByIcon(control) && labels.some((label) => hasWords(label) && !/^[a-z]$/i.test(label));
  const stakes = {
    labels,
    icon: worded ? "" : iconWords(control),
    wordless: !hasWords(control.textContent ?? ""),
    link: plainLink(control),
    inMenu: control.closest("nav, [role=navigation]") !== null,
    row: control.matches("tr, [role=row]"),
  };
  if (role.expandedOf(control) !== undefined) return /[?？]$/.test(labels[0] ?? "") ? {} : stakes;
  return { ...stakes, ...questionFor(control), chosen: kind === "link" ? [] : chosenFor(control) };
}
