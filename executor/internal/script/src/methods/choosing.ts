// The methods that choose among options, and those that work a drawn toggle.

import * as drawn from "../act/drawn-list";
import * as native from "../act/options";
import { living } from "../act/succession";
import { identify } from "../dom/identity";
import { tickOf } from "../dom/role";
import { shownValue } from "../read/field-text";
import { linesIn } from "../see/lines";
import { lookOf } from "../see/look";
import { animationsOf } from "../see/paint";

import { guarded, nodeOf, type Target } from "./target";

type Text = Target & { text: string };
type Options = Target & { options: string[] };

const widgetOf = (id: number) => living(nodeOf(id));

export const choosing = {
  findOptions: ({ id, options }: Options) =>
    native.labelsOf(native.findOptions(guarded(id) as HTMLSelectElement, options)),
  choose({ id, options }: Options) {
    const field = guarded(id) as HTMLSelectElement;
    native.choose(field, native.findOptions(field, options));
  },
  restsOnPrompt: ({ id }: Target) => native.restsOnPrompt(nodeOf(id)),
  listIsOpen: ({ id }: Target) => drawn.listIsOpen(widgetOf(id)),
  filterFor: ({ id, text }: Text) => drawn.filterFor(widgetOf(id), text),
  scrollToOption: ({ id, text, ms }: Text & { ms: number }) => drawn.scrollTo(widgetOf(id), text, ms),
  widgetOption({ id, text }: Text) {
    const option = drawn.widgetOption(widgetOf(id), text);
    return {
      id: identify(option).id,
      label: native.labelOf(option),
      chosen: drawn.alreadyChosen(widgetOf(id), option),
    };
  },
  unwantedOptions: ({ id, options }: Options) => drawn.unwanted(widgetOf(id), options),
  widgetTook: ({ id, text, before }: Text & { before: string }) => ({
    verdict: drawn.widgetTook(widgetOf(id), text, before),
    value: widgetOf(id).isConnected ? shownValue(widgetOf(id)) : text,
  }),
  /** What to press to work a toggle, whose label may do something else; and whether its state can be told. */
  toggle({ id }: Target) {
    const element = guarded(id);
    const { face } = lookOf(element);
    const pressed = face && linesIn(element).length > linesIn(face).length ? identify(face).id : id;
    return { pressed, known: tickOf(element) !== "unknown" };
  },
  /** Resolves when a toggle's knob has arrived. */
  async toggleAtRest({ id }: Target) {
    const moving = animationsOf(widgetOf(id)).filter(
      ({ effect }) => Number(effect?.getComputedTiming().endTime) <= 1000,
    );
    await Promise.allSettled(moving.map(({ finished }) => finished));
  },
};
