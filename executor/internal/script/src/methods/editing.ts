// The methods that prepare, set and read fields.

import * as fields from "../act/fields";
import { requireUsable } from "../act/guard";
import { identify } from "../dom/identity";

import { guarded, nodeOf, type Target } from "./target";

export const editing = {
  method: ({ id, text }: Target & { text: string }) => fields.methodFor(guarded(id), text),
  focus: ({ id, caret }: Target & { caret: "all" | "end" | "keep" }) => fields.focus(guarded(id), caret),
  /** Sets a value that no trusted input can set. The guard and the change are one step. */
  setValue({ id, text }: Target & { text: string }) {
    const field = guarded(id);
    requireUsable(field);
    fields.methodFor(field, text);
    fields.setValue(field, text);
  },
  findOptions: ({ id, options }: Target & { options: string[] }) =>
    fields.findOptions(guarded(id) as HTMLSelectElement, options).length,
  choose({ id, options }: Target & { options: string[] }) {
    const field = guarded(id) as HTMLSelectElement;
    return fields.choose(field, fields.findOptions(field, options));
  },
  listIsOpen: ({ id }: Target) => fields.widgetOptions(nodeOf(id)).length > 0,
  widgetOption: ({ id, option }: Target & { option: string }) => identify(fields.widgetOption(nodeOf(id), option)).id,
  takesSeveralFiles: ({ id }: Target) => nodeOf(id).hasAttribute("multiple"),
  readBack: ({ id, text }: Target & { text: string }) => fields.readBack(nodeOf(id), text),
};
