// Counts what the browser's own search for "<" would find, in the roots that we know. The browser also
// searches closed shadow roots, so a higher count of its own gives one away.

import { allRoots } from "../dom/tree";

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

export function census(): number {
  if (!document.documentElement) return 0;
  let count = 0;
  for (const root of allRoots()) {
    count += root.querySelectorAll("*").length + bracketsIn(root === document ? document.documentElement : root);
  }
  return count;
}
