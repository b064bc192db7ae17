// The parts of the API's messages that a person is shown. A field with its default value may be absent.

export interface Element {
  ref: string;
  role: string;
  name?: string;
  row?: string;
  editable?: boolean;
  inputType?: string;
  box: { x: number; y: number; width: number; height: number };
}

export interface Step {
  number?: number;
  description?: string;
  outcome?: string;
  url?: string;
  target?: Element;
  receipt?: { outcome: string; failed?: boolean; waitedFor?: string[] };
  rationale?: {
    source?: string;
    opProbability?: number;
    targetProbability?: number;
    alternatives?: { description: string; probability?: number }[];
    escalations?: { source: string; reason: string }[];
  };
  phases?: Record<string, number>;
  looking?: boolean;
}

export interface Halt {
  number: number;
  kind: "HALT_KIND_PAUSED" | "HALT_KIND_APPROVAL" | "HALT_KIND_TAKE_OVER";
  detail: string;
  step?: Step;
  lapseTime: string;
}

export interface Run {
  id: string;
  goal?: string;
  session?: string;
  state: string;
  success?: boolean;
  verified?: boolean;
  reason?: string;
  detail?: string;
  steps?: number;
  history?: Step[];
  halt?: Halt;
  startTime?: string;
  endTime?: string;
}

export interface RunEvent {
  sequence: number;
  started?: Run;
  step?: Step;
  waiting?: string;
  halted?: Halt;
  continued?: string;
  finished?: Run;
}

export type Steering = "PAUSE" | "STEP" | "RESUME" | "APPROVE" | "DENY";

/** Returns a run as an event leaves it. */
export function advance(run: Run, event: RunEvent): Run {
  if (event.step) return { ...run, history: [...(run.history ?? []), event.step] };
  if (event.halted || event.continued) return { ...run, halt: event.halted };
  return event.started ?? event.finished ?? run;
}

export function hasEnded(run: Run): boolean {
  return run.state === "RUN_STATE_FINISHED";
}

/** `REASON_TARGET_MISSING` as "target missing". */
export function plain(name: string): string {
  return name
    .replace(/^(REASON|RUN_STATE|HALT_KIND|HEALTH)_/, "")
    .replaceAll("_", " ")
    .toLowerCase();
}

/** Where a run stands, in a word or two, and how that should look. */
export function standing(run: Run): [words: string, tone: string] {
  if (run.halt) return [run.halt.kind === "HALT_KIND_PAUSED" ? "paused" : "needs you", "warn"];
  if (!hasEnded(run)) return [plain(run.state), "busy"];
  if (run.success) return [run.verified ? "verified" : "done, not verified", "good"];
  return [plain(run.reason ?? ""), "bad"];
}
