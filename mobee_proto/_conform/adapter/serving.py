"""The adapter's side of the protocol: requests in, answers out."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, BinaryIO

import msgspec

from mobee_wire._registry import PROFILES

from ..._text import quote
from .. import PROTOCOL

Operation = Callable[[dict[str, Any]], dict[str, Any]]


def serve(
    name: str,
    operations: Mapping[str, Operation],
    requests: Iterable[bytes],
    out: BinaryIO,
    *,
    rule_ids: bool = True,
) -> None:
    """Answer each request line. One that cannot be served gets an error, and ends nothing."""
    hello = {
        "protocol": PROTOCOL,
        "name": name,
        "profiles": list(PROFILES),
        "operations": list(operations),
        "rule_ids": rule_ids,
    }
    served = {**operations, "hello": lambda _: hello}
    for line in requests:
        if line.strip():
            out.write(_answer(served, line) + b"\n")
            out.flush()


class _Request(msgspec.Struct):
    id: int
    op: str = ""
    input: Any = {}


def _answer(operations: Mapping[str, Operation], line: bytes) -> bytes:
    request_id = None
    try:
        request = msgspec.json.decode(line.decode("utf-8-sig"), type=_Request)
        request_id = request.id
        if request.op not in operations:
            raise ValueError(f"there is no operation {quote(request.op)}")
        output = operations[request.op](msgspec.convert(request.input, dict[str, Any]))
        return msgspec.json.encode({"id": request_id, "output": output})
    except KeyError as error:
        problem = f"{quote(error.args[0])} is missing from the input, or is not known"
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        problem = str(error)
    return msgspec.json.encode({"id": request_id, "error": problem})
