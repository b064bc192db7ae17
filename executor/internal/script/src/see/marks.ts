// The words of an element's classes, which say what a page's author took it for.

const known = new Map<string, string>();

/** A class that sets one style, perhaps only in some state, and says nothing of purpose. */
const STYLING =
  /[:[/]|^-?([mp][trblxyse]?|[whzd]|size|min|max|gap|text|bg|border|rounded|shadow|flex|grid|items|justify|font|inline|block|absolute|relative|transition|duration|cursor|opacity|ring|outline|shrink|float|pull|select-(none|all|text)|overflow|align|space|leading|tracking|whitespace)(-|$)|(^|-)(corner|state-(default|hover|focus))/;

export function splitWords(text: string): string[] {
  return text
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean);
}

/** A class that a build tool made up: `css-1x2y3z`, `sc-bdfBwQ`, `kXzvQp`. */
const GENERATED = /^(css|sc|jsx|svelte|emotion|ng|tw)-|^m_|^(?=.*[a-z])(?!(?:[A-Z]?[a-z]{2,})+$)[A-Za-z]{5,8}$/;
/** The hash at the end of a module's class: `Tabs_active__x9Zq1`, `_active_1x2y3_12`, `tab--3fQ9z`. */
const HASH = /_[a-z\d]{5}_\d+$|(__|--)(?![a-z]+$)[\w-]{5}$/;

/** The classes that say something of an element's purpose, as their author wrote them. */
export function tellingClasses(classes: string): string[] {
  return classes
    .split(/\s+/)
    .flatMap((name) => (STYLING.test(name) || GENERATED.test(name) ? [] : name.replace(HASH, "")));
}

/** Its classes in lower case, each with its words joined by hyphens: `mui-tab-root mui-selected`. */
export function marksOf(element: Element | null | undefined): string {
  const classes = element?.getAttribute("class");
  if (!classes) return "";
  let marks = known.get(classes);
  if (marks === undefined) {
    if (known.size > 5000) known.clear();
    marks = tellingClasses(classes)
      .map((name) => splitWords(name).join("-"))
      .join(" ");
    known.set(classes, marks);
  }
  return marks;
}

const ON =
  /(?<!\b(?:not|non|no|un|in|hover|focus|has|enter|leave)-)\b(on|active|checked|selected|current|chosen|toggled|pressed|ticked|radioed)(?= |$)/;
const OFF = /\b(off|inactive|unchecked|unselected|not-checked)(?= |$)/;
const FLAGS = ["data-checked", "data-selected", "data-active", "data-on"];

/** The state that a class or a data attribute gives an element, if any does. */
export function markedState(element: Element | null | undefined): boolean | undefined {
  if (!element?.hasAttributes()) return undefined;
  const state = element.getAttribute("data-state") ?? "";
  const marks = `${marksOf(element)} ${state}`.trim();
  if (ON.test(marks)) return true;
  if (OFF.test(marks)) return false;
  for (const name of FLAGS) {
    const flag = element.getAttribute(name);
    if (flag !== null && /^(|true|false)$/.test(flag)) return flag !== "false";
  }
  return undefined;
}

/** Whether two elements are built from one template, as far as their tag and first class tell. */
export function alike(a: Element, b: Element | null): boolean {
  return b !== null && a.localName === b.localName && a.classList[0] === b.classList[0];
}

/** Whether a part of a tab is the cross that closes it. */
export function closesItsTab(part: Element): boolean {
  const closes = (each: Element | null) => /\b(close|remove)(-(icon|btn|button))?(?= |$)/.test(marksOf(each));
  return (
    closes(part) && !closes(part.parentElement) && part.closest("button, a[href]")?.matches("[role=tab]") !== false
  );
}
