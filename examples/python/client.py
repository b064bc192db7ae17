"""Runs a goal, and prints its events: client.py URL GOAL UNTIL_TEXT.

SACCADE_SERVER and SACCADE_TOKEN say where and as whom.
"""

import os
import sys

import grpc
from google.rpc.error_details_pb2 import ErrorInfo
from grpc_status import rpc_status
from saccade.v1 import condition_pb2, run_pb2, run_service_pb2, run_service_pb2_grpc


def pursue(spec: run_pb2.RunSpec) -> run_pb2.Run:
    token = (("authorization", f"Bearer {os.environ['SACCADE_TOKEN']}"),)
    with grpc.insecure_channel(os.environ["SACCADE_SERVER"]) as channel:
        runs = run_service_pb2_grpc.RunServiceStub(channel)
        run = runs.StartRun(run_service_pb2.StartRunRequest(spec=spec), metadata=token).run
        for part in runs.WatchRun(run_service_pb2.WatchRunRequest(run_id=run.id), metadata=token):
            if part.event.HasField("step"):
                print(f"step {part.event.step.number}: {part.event.step.target.name}")
            if part.event.HasField("finished"):
                run = part.event.finished
        return run


def explain(error: grpc.RpcError) -> str:
    """Gives an error's stable code, and its hint."""
    status = rpc_status.from_call(error) if isinstance(error, grpc.Call) else None
    info = ErrorInfo()
    if status and any(detail.Unpack(info) for detail in status.details):
        return f"{info.reason}: {status.message}\nhint: {info.metadata['hint']}"
    return str(error)


def main(url: str, goal: str, until: str) -> int:
    try:
        run = pursue(run_pb2.RunSpec(url=url, goal=goal, until=[condition_pb2.Condition(text=until)]))
    except grpc.RpcError as error:
        print(explain(error), file=sys.stderr)
        return 2
    print(f"finished: {run_pb2.Reason.Name(run.reason)}")
    return 0 if run.success else 1  # a goal that was not reached is a result, and no error


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 4 else __doc__)
