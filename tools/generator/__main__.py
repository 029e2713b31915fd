"""The command line of the generator."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

import msgspec
from jsonschema import Draft202012Validator

from mobee_proto._schema.source import SchemaError, Source

from ..outputs import stale, write
from .go import go_sources
from .model import Model
from .names import NOTICE
from .python import python_package
from .resolve import resolve
from .rust import rust_sources
from .typescript import typescript_sources
from .vendored import vendored

_ROOT = Path(__file__).parents[2]
# The folder below sdk/ that has each SDK's generated files, and the emitter of those files.
_SDKS: dict[str, Callable[[Model], dict[str, str]]] = {
    "go": go_sources,
    "typescript/src/generated": typescript_sources,
    "rust/src/generated": rust_sources,
}


def check_schemas(source: Source) -> None:
    """Stop at a file that is no JSON Schema, or whose `$id` is not its path."""
    meta = Draft202012Validator(Draft202012Validator.META_SCHEMA)
    for path, schema in source.files.items():
        error = next(meta.iter_errors(schema), None)
        if error is not None:
            pointer = "".join(f"/{step}" for step in error.absolute_path)
            raise SchemaError(error.message, path, pointer)
        # A validator resolves `$ref` against `$id`, and the generator against the file's path.
        if not source.root(path)["$id"].of(str).endswith(f"/schemas/{path}"):
            raise SchemaError(f"its $id must end in /schemas/{path}", path)


def _document(value: object) -> str:
    return msgspec.json.format(msgspec.json.encode(value), indent=1).decode() + "\n"


def _model_schema() -> dict[str, object]:
    dialect = Draft202012Validator.META_SCHEMA["$id"]
    return {"$schema": dialect, "$comment": NOTICE, **msgspec.json.schema(Model)}


def emit(model_json: str) -> dict[str, str]:
    """The Python package and the registries, from the text of model.json and nothing else."""
    model = msgspec.json.decode(model_json, type=Model)
    python = {f"python/mobee_wire/{name}": text for name, text in python_package(model).items()}
    return python | vendored(model)


def emit_sdks(model_json: str) -> dict[str, dict[str, str]]:
    """The generated files of each SDK, by their folder, from the text of model.json alone."""
    model = msgspec.json.decode(model_json, type=Model)
    return {folder: emitter(model) for folder, emitter in _SDKS.items()}


def generate(source: Source) -> dict[str, str]:
    """The text of every generated file, by its path below the output folder."""
    check_schemas(source)
    model_json = _document(resolve(source))
    documents = {"model.json": model_json, "model.schema.json": _document(_model_schema())}
    return documents | emit(model_json)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.generator", description=__doc__)
    parser.add_argument("--schemas", type=Path, default=_ROOT / "schemas")
    parser.add_argument("--out", type=Path, help="in place of generated/")
    parser.add_argument("--sdk", type=Path, help="in place of sdk/, which --out leaves alone")
    parser.add_argument("--check", action="store_true", help="write nothing; fail if stale")
    arguments = parser.parse_args()
    sdk = arguments.sdk
    if sdk is None and arguments.out is None:
        sdk = _ROOT / "sdk"
    try:
        generated = generate(Source.read(arguments.schemas))
        outputs = {arguments.out or _ROOT / "generated": generated}
        if sdk is not None:
            for folder, files in emit_sdks(generated["model.json"]).items():
                outputs[sdk / folder] = files
    except SchemaError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    if not arguments.check:
        for path, files in outputs.items():
            write(path, files)
        return 0
    paths = [path / name for path, files in outputs.items() for name in stale(path, files)]
    for path in paths:
        print(f"stale: {path}: run `make generate`", file=sys.stderr)
    return 1 if paths else 0


if __name__ == "__main__":
    sys.exit(main())
