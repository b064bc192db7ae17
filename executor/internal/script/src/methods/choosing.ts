// The methods that choose among options.

import * as choices from "../act/options";
import { identify } from "../dom/identity";
import { nameOf } from "../dom/name";

import { guarded, nodeOf, type Target } from "./target";

type Text = Target & { text: string };
type Options = Target & { options: string[] };

export const choosing = {
  findOptions: ({ id, options }: Options) =>
    choices.labelsOf(choices.findOptions(guarded(id) as HTMLSelectElement, options)),
  choose({ id, options }: Options) {
    const field = guarded(id) as HTMLSelectElement;
    choices.choose(field, choices.findOptions(field, options));
  },
  restsOnPrompt: ({ id }: Target) => choices.restsOnPrompt(nodeOf(id)),
  listIsOpen: ({ id }: Target) => choices.widgetOptions(nodeOf(id), false).length > 0,
  widgetOption({ id, text }: Text) {
    const option = choices.widgetOption(nodeOf(id), text);
    return { id: identify(option).id, label: nameOf(option), chosen: choices.alreadyChosen(nodeOf(id), option) };
  },
  unwantedOptions: ({ id, options }: Options) => choices.unwanted(nodeOf(id), options),
  widgetTook: ({ id, text }: Text) => choices.widgetTook(nodeOf(id), text),
};
