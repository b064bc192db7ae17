// What a run has done so far, and what it asks of a person.

import { button } from "./controls";
import { chip, duration, fill, h } from "./dom";
import { stepCard } from "./step";
import { type Halt, hasEnded, type Run, type Steering, standing } from "./types";

export class RunRecord {
  private readonly summary = h(
    "div",
    { className: "card summary", role: "status" },
    h("p", "empty", "Each step appears here, with who chose it and what came of it."),
  );
  private readonly question = h("div", { className: "card halt", role: "alert", hidden: true });
  private readonly steps = h("div", "steps");
  readonly element = h("section", { className: "record", ariaLabel: "Steps" }, this.summary, this.question, this.steps);
  private asked?: number;

  constructor(private readonly steer: (steering: Steering) => Promise<void>) {}

  show(run: Run): void {
    const history = run.history ?? [];
    const count = history.filter((step) => step.number).length;
    const took =
      run.startTime && run.endTime ? ` in ${duration(Date.parse(run.endTime) - Date.parse(run.startTime))}` : "";
    fill(
      this.summary,
      h(
        "div",
        "row",
        chip(...standing(run)),
        h("span", "grow faint", `${count} ${count === 1 ? "step" : "steps"}${took}`),
        h("span", "aside", run.id),
      ),
      h("p", "", run.goal),
      hasEnded(run) && !run.success && h("p", "faint", run.detail),
    );
    this.steps.append(...history.slice(this.steps.childElementCount).map(stepCard));
    if (run.halt?.number !== this.asked) this.ask(run.halt);
  }

  private ask(halt?: Halt): void {
    this.asked = halt?.number;
    this.question.hidden = !halt || halt.kind === "HALT_KIND_PAUSED";
    if (!halt?.step) {
      const why = halt?.detail.replace(/^.*?: /, "");
      const handBack = button("Hand back", () => this.steer("RESUME"), "primary");
      fill(
        this.question,
        h("strong", "", "Your turn"),
        h("p", "", why),
        h("p", "faint", "Click the badges to get past this page, then hand back."),
        h("div", "row", handBack),
      );
      return;
    }
    const { description, target, url } = halt.step;
    const [yes, no] = [
      button("Approve", () => this.steer("APPROVE"), "primary"),
      button("Refuse", () => this.steer("DENY")),
    ];
    fill(
      this.question,
      h("p", "faint", "This may pay, delete or the like. Allow it?"),
      h("strong", "", description, target?.row && ` in the row “${target.row}”`),
      h("p", "aside", url),
      h(
        "div",
        "row",
        yes,
        no,
        h("span", "aside", `No answer by ${new Date(halt.lapseTime).toLocaleTimeString()} is a no.`),
      ),
    );
    // The safe answer, and never out of a field in which somebody is typing.
    if (!(document.activeElement instanceof HTMLInputElement)) no.focus();
  }
}
