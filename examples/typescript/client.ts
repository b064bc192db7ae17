// Runs a goal, and prints its events: client.js URL GOAL UNTIL_TEXT.
// SACCADE_SERVER and SACCADE_TOKEN say where and as whom.

import { ConnectError, createClient } from "@connectrpc/connect";
import { createGrpcTransport } from "@connectrpc/connect-node";
import { ErrorInfoSchema } from "./gen/google/rpc/error_details_pb.js";
import { ReasonSchema } from "./gen/saccade/v1/run_pb.js";
import { RunService } from "./gen/saccade/v1/run_service_pb.js";

const runs = createClient(RunService, createGrpcTransport({ baseUrl: `http://${process.env.SACCADE_SERVER}` }));
const options = { headers: { authorization: `Bearer ${process.env.SACCADE_TOKEN}` } };

/** A goal that was not reached is a result, and no error. */
async function pursue(url: string, goal: string, until: string): Promise<boolean> {
  const { run } = await runs.startRun(
    { spec: { url, goal, until: [{ kind: { case: "text", value: until } }] } },
    options,
  );
  let reached = false;
  for await (const { event } of runs.watchRun({ runId: run?.id }, options)) {
    const kind = event?.kind;
    if (kind?.case === "step") console.log(`step ${kind.value.number}: ${kind.value.target?.name}`);
    if (kind?.case === "finished") {
      console.log(`finished: ${ReasonSchema.value[kind.value.reason]?.name}`);
      reached = kind.value.success;
    }
  }
  return reached;
}

/** Gives an error's stable code, and its hint. */
function explain(error: ConnectError): string {
  const [info] = error.findDetails(ErrorInfoSchema);
  return info ? `${info.reason}: ${error.rawMessage}\nhint: ${info.metadata.hint}` : error.message;
}

const [url, goal, until] = process.argv.slice(2);
try {
  if (!url || !goal || !until) throw new Error("usage: client.js URL GOAL UNTIL_TEXT");
  process.exitCode = (await pursue(url, goal, until)) ? 0 : 1;
} catch (error) {
  console.error(explain(ConnectError.from(error)));
  process.exitCode = 2;
}
