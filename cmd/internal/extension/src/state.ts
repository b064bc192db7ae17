// What the popup and the worker tell each other. The worker keeps the state, for the popup closes at any click beside it.

import type { Run, Steering } from "../../../../gateway/internal/console/src/types";

export interface Task {
  goal: string;
  until: string;
  overlay: boolean;
}

export interface State {
  paired: boolean;
  /** Whether a run is starting or going. */
  busy: boolean;
  task?: Task;
  run?: Run;
  error?: string;
}

export type Order =
  | { pair: string }
  | { start: Task; tabId: number; paused: boolean }
  | { steer: Steering; halt?: number }
  | { stop: true };
