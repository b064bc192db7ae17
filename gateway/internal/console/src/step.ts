// One step of a run: the choice, who made it, what came of it, and where its time went.

import { chip, duration, h } from "./dom";
import { plain, type Step } from "./types";

const PARTS: Record<string, string[]> = {
  look: ["check", "capture", "shape"],
  decide: ["replay", "decide"],
  act: ["record", "guard", "dispatch"],
  wait: ["settle", "wait"],
};

function percent(probability?: number): string {
  if (probability === undefined) return "";
  return probability > 0.995 ? " >99%" : ` ${Math.round(probability * 100)}%`;
}

function timeBar(phases: Record<string, number>): HTMLElement[] {
  const [bar, keys] = [h("div", { className: "bar", ariaHidden: "true" }), h("p", "aside")];
  for (const [part, names] of Object.entries(PARTS)) {
    const timed = names.filter((name) => phases[name]);
    const ms = timed.reduce((sum, name) => sum + (phases[name] ?? 0), 0);
    if (ms === 0) continue;
    const title = timed.map((name) => `${name} ${duration(phases[name] ?? 0)}`).join(", ");
    const [piece, key] = [h("i", { title }), h("span", { className: "key", title }, `${part} ${duration(ms)}`)];
    piece.dataset.part = key.dataset.part = part;
    piece.style.flex = `${ms} 0 2px`;
    bar.append(piece);
    keys.append(key);
  }
  return [bar, keys];
}

export function stepCard(step: Step): HTMLElement {
  const { number, description, outcome, target, receipt, rationale, phases } = step;
  if (step.looking) return h("p", "aside", `look: ${description}`);
  const took = receipt?.outcome === "OUTCOME_DELIVERED" && !receipt.failed;
  const others = rationale?.alternatives?.map((each) => each.description + percent(each.probability)) ?? [];
  const passed = rationale?.escalations?.map((each) => `${each.source} (${plain(each.reason)})`) ?? [];
  const aside = (label: string, items?: string[]) =>
    Boolean(items?.length) && h("p", "aside", `${label}: ${items?.join(" · ")}`);
  return h(
    "article",
    "card step",
    h(
      "div",
      "row",
      h("span", "number", number ? String(number) : "–"),
      h("strong", "grow", description),
      chip((rationale?.source ?? "") + percent(rationale?.targetProbability ?? rationale?.opProbability), "busy"),
    ),
    h("p", took || !receipt ? "" : "bad", outcome || "planned, not done"),
    aside("Row", target?.row ? [target.row] : []),
    aside("Not chosen", others),
    aside("Passed on by", passed),
    aside("Waited for", receipt?.waitedFor),
    ...timeBar(phases ?? {}),
  );
}
