"""A decider that follows a trail of names, such as "Shop > Teapots > Add": decider.py HOST:PORT.

It answers only callers that have SACCADE_SERVICE_TOKEN. Like any decider it keeps no state: the
history says how far the run has come.
"""

import hmac
import os
import sys
from concurrent.futures import ThreadPoolExecutor

import grpc
from saccade.decider.v1 import decider_service_pb2 as pb
from saccade.decider.v1 import decider_service_pb2_grpc
from saccade.v1 import action_pb2, receipt_pb2, run_pb2


def decide(request: pb.DecideRequest) -> pb.DecideResponse:
    trail = [name.strip() for name in request.goal.split(">")]
    done = sum(step.receipt.outcome == receipt_pb2.OUTCOME_DELIVERED for step in request.history)
    if done >= len(trail):
        return pb.DecideResponse(done=pb.Done(detail="the trail has ended"))
    found = [each for each in request.observation.elements if each.name == trail[done] and not each.hidden]
    if len(found) != 1:
        reason = run_pb2.REASON_ABSTAINED if found else run_pb2.REASON_TARGET_MISSING
        return pb.DecideResponse(stop=pb.Stop(reason=reason, detail=f"{len(found)} elements are named {trail[done]}"))
    click = action_pb2.Action(click=action_pb2.Click(target=f"@{found[0].ref}"))
    return pb.DecideResponse(act=pb.Act(actions=[click]), rationale=run_pb2.Rationale(source="trail"))


class Decider(decider_service_pb2_grpc.DeciderServiceServicer):
    """Only Decide is needed. The orchestrator takes UNIMPLEMENTED from the other methods in its stride."""

    def __init__(self, token: str) -> None:
        self.authorization = f"Bearer {token}".encode()

    def Decide(self, request: pb.DecideRequest, context: grpc.ServicerContext) -> pb.DecideResponse:
        given = str(dict(context.invocation_metadata()).get("authorization", ""))
        if not hmac.compare_digest(given.encode(), self.authorization):
            context.abort(grpc.StatusCode.UNAUTHENTICATED, "the service token is missing or wrong")
        return decide(request)


def main(address: str) -> None:
    server = grpc.server(ThreadPoolExecutor())
    decider = Decider(os.environ["SACCADE_SERVICE_TOKEN"])  # type: ignore[abstract]  # see its docstring
    decider_service_pb2_grpc.add_DeciderServiceServicer_to_server(decider, server)
    port = server.add_insecure_port(address)
    server.start()
    print(f"deciding at {address.rpartition(':')[0]}:{port}", flush=True)
    try:
        server.wait_for_termination()
    except KeyboardInterrupt:
        server.stop(grace=1).wait()


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "127.0.0.1:7403")
