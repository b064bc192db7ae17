// Counts what the browser's own search for "<" would find, in the roots that we know. The browser also
// searches closed shadow roots, so a higher count of its own gives one away.

import { allRoots } from "../dom/tree";

/** Unlike a walk, this makes no script object for each text. It cannot start at a shadow root. */
function bracketsBelow(top: Element): number {
  const count = "count(descendant::text()[contains(., '<')]) + count(descendant::comment()[contains(., '<')])";
  return document.evaluate(count, top, null, XPathResult.NUMBER_TYPE).numberValue;
}

function bracketsIn(root: Node): number {
  const walker = document.createTreeWalker(
    root,
    NodeFilter.SHOW_TEXT | NodeFilter.SHOW_COMMENT | NodeFilter.SHOW_CDATA_SECTION,
  );
  let count = 0;
  for (let node = walker.nextNode(); node; node = walker.nextNode())
    if ((node as CharacterData).data.includes("<")) count++;
  return count;
}

/** Looking for open roots visits every element, so it is left until the counts are known to differ. */
export function census({ roots }: { roots: boolean }): number {
  if (!document.documentElement) return 0;
  let count = document.querySelectorAll("*").length + bracketsBelow(document.documentElement);
  for (const root of roots ? allRoots().slice(1) : []) count += root.querySelectorAll("*").length + bracketsIn(root);
  return count;
}
