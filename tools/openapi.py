"""Writes the service's OpenAPI document, for those who generate a client from it."""

import json
from pathlib import Path

from mobee_proto._service.openapi import document

from .outputs import write

FOLDER = Path(__file__).parents[1] / "generated" / "openapi"


def files() -> dict[str, str]:
    return {"openapi.json": json.dumps(document(), indent=1) + "\n"}


if __name__ == "__main__":
    write(FOLDER, files())
