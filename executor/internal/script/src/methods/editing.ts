// The methods that prepare, set and read fields.

import * as fields from "../act/fields";
import { requireUsable } from "../act/guard";
import { readBack } from "../act/read-back";
import { living } from "../act/succession";
import { identify } from "../dom/identity";

import { guarded, nodeOf, type Target } from "./target";

type Text = Target & { text: string };

export const editing = {
  method: ({ id, text }: Text) => fields.methodFor(guarded(id), text),
  /** Returns the id of the field that has taken the focus. */
  focus({ id, caret, writes }: Target & { caret: fields.Caret; writes: boolean }) {
    const element = guarded(id);
    const field = fields.focus(element);
    if (writes) fields.requireWritable(field);
    fields.placeCaret(field, caret);
    return field === element ? id : identify(field).id;
  },
  /** Sets a value that no trusted input can set. The guard and the change are one step. */
  setValue({ id, text }: Text) {
    const field = guarded(id);
    requireUsable(field);
    fields.requireWritable(field);
    fields.methodFor(field, text);
    fields.setValue(field, text);
  },
  paste: ({ id, text }: Text) => fields.paste(nodeOf(id), text),
  /** The id of a control whose name or row may have changed through what the action has done to it. */
  renew: ({ id }: Target) => identify(living(nodeOf(id))).id,
  fileInput: ({ id }: Target) => ({
    several: nodeOf(id).hasAttribute("multiple"),
    folder: nodeOf(id).hasAttribute("webkitdirectory"),
  }),
  readBack: ({ id, text, appended }: Text & { appended?: boolean }) => readBack(nodeOf(id), text, appended === true),
};
