// A control's labels. The browser's own `labels` searches the whole document for each control that is asked.

import { memo } from "./memo";
import { rootOf } from "./tree";

const labelsIn = memo((root: ParentNode) => Map.groupBy(root.querySelectorAll("label"), (label) => label.control));

export function labelsOf(control: Element): HTMLLabelElement[] {
  return ("labels" in control && labelsIn(rootOf(control)).get(control as HTMLInputElement)) || [];
}
