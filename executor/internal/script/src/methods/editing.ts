// The methods that prepare, set and read fields.

import { comeBack, leave } from "../act/commit";
import { beginEntry, entryOf, moveEntry } from "../act/entry";
import * as fields from "../act/fields";
import { requireUsable } from "../act/guard";
import { mustKeepFocus } from "../act/lingering";
import { focusPassed, nextStep, spreadOf } from "../act/parts";
import { readBack } from "../act/read-back";
import { living } from "../act/succession";
import { trackOf } from "../act/track";
import { identify } from "../dom/identity";
import { forget } from "../dom/memo";
import { nameOf } from "../dom/name";
import { focusedElement } from "../dom/tree";

import { guarded, nodeOf, type Target } from "./target";

type Text = Target & { text: string };

export const editing = {
  /** Begins the entry of a text, and says how it gets into the field. */
  method({ id, text }: Text): fields.Method {
    const field = guarded(id);
    const spread = spreadOf(field, text);
    const method = spread ? "parts" : fields.methodFor(field, text);
    beginEntry({ field, name: nameOf(field), text, spread, focused: focusedElement() === field });
    return method;
  },
  /** Gives the focus to the next part of a text that is spread over several fields, and returns its id and its keys. */
  async nextPart({ id, text, after }: Text & { after: number }) {
    const spread = entryOf(nodeOf(id), text)?.spread;
    if (after) await focusPassed(nodeOf(after));
    forget();
    const step = spread && nextStep(spread);
    if (!step) return { id: 0 };
    requireUsable(step.field);
    // A segment starts a new number only when it gets the focus.
    if (!after && !spread.isCode && focusedElement() === step.field) (step.field as HTMLElement).blur();
    const field = fields.focus(step.field);
    fields.requireWritable(field);
    fields.placeCaret(field, "all");
    return { id: identify(field).id, keys: step.keys, last: spread.steps.length === 0 };
  },
  /** Commits an entry unless that would close something, and reports whether the page stirred at it. */
  commit({ id, text }: Text) {
    const entry = entryOf(nodeOf(id), text);
    return entry && !mustKeepFocus(entry) && readBack(nodeOf(id), text, false).holds ? leave(entry) : false;
  },
  comeBack,
  track: ({ id }: Target) => trackOf(nodeOf(id)),
  /** Returns the id of the field that has taken the focus. */
  focus({ id, caret, writes }: Target & { caret: fields.Caret; writes: boolean }) {
    const element = guarded(id);
    const field = fields.focus(element);
    moveEntry(element, field);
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
  readBack: ({ id, text, appended }: Text & { appended?: boolean }) => readBack(nodeOf(id), text, appended === true),
};
