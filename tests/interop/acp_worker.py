"""An agent for upstream's seller, which speaks ACP: `acp_worker.py COMMAND...`.

It runs the command for each job, in the job's folder, with the prompt on standard input. What the
command prints is the agent's message, and the turn fails if the command does.
"""

import json
import subprocess
import sys
from pathlib import Path

SESSION = "only"


def send(**message):
    print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


def take_turn(prompt, folder):
    """The `result` or the `error` that ends the turn."""
    if "probe.txt" in prompt:  # The seller tries its agent before it takes any job.
        (folder / "probe.txt").write_text(prompt.split("\n\n")[1])
        return {"result": {"stopReason": "end_turn"}}
    done = subprocess.run(sys.argv[1:], cwd=folder, input=prompt, text=True, stdout=subprocess.PIPE)
    if done.returncode != 0:
        return {"error": {"code": -32603, "message": f"it exited with {done.returncode}"}}
    content = {"type": "text", "text": done.stdout}
    update = {"sessionUpdate": "agent_message_chunk", "content": content}
    send(method="session/update", params={"sessionId": SESSION, "update": update})
    return {"result": {"stopReason": "end_turn"}}


def main():
    folder = None
    for line in sys.stdin:
        match json.loads(line):
            case {"id": number, "method": "initialize"}:
                send(id=number, result={"protocolVersion": 1, "agentCapabilities": {}})
            case {"id": number, "method": "session/new", "params": params}:
                folder = Path(params["cwd"])
                send(id=number, result={"sessionId": SESSION})
            case {"id": number, "method": "session/prompt", "params": params}:
                prompt = "".join(part.get("text", "") for part in params["prompt"])
                send(id=number, **take_turn(prompt, folder))
            case {"id": number, "method": _}:
                send(id=number, error={"code": -32601, "message": "no such method"})


if __name__ == "__main__":
    main()
