"""The OpenAPI document, made from the schemas."""

import json
from importlib.metadata import version
from typing import Any

from .._schema.bundle import bundle
from .._schema.published import shipped_source, shipped_wire
from . import lookups
from .workers import AUDIT_BYTES, AUDIT_EVENTS, VALIDATE_BYTES
from .writers import Schema, writer_schema

_COMPONENTS = "#/components/schemas/"
_OUTPUTS = ("validate", "audit", "profile", "schema-link", "rule", "problem")
_ANYTHING = {"description": "Any other JSON is checked too, and gets findings."}


def _ref(name: str) -> Schema:
    return {"$ref": _COMPONENTS + name}


def _components() -> dict[str, Schema]:
    wire = shipped_wire()
    components = {
        f"{profile.name}.{message.name}": writer_schema(wire, message)
        for profile in wire.profiles.values()
        for message in profile.own_messages.values()
    }
    components["event"] = {"anyOf": [*map(_ref, components), _ANYTHING]}
    for name in _OUTPUTS:
        bundled = bundle(shipped_source().root(f"outputs/{name}.json"))
        schema = json.loads(json.dumps(bundled).replace('"#/$defs/', f'"{_COMPONENTS}'))
        del schema["$schema"]
        components |= {**schema.pop("$defs", {}), f"outputs.{name}": schema}
    return components


def _parameter(place: str, name: str, schema: Schema, description: str) -> dict[str, Any]:
    fields = {"name": name, "in": place, "required": place == "path"}
    return fields | {"description": description, "schema": schema}


def _operation(
    name: str, summary: str, answer: Schema, problems: dict[str, str], *parameters: dict[str, Any]
) -> dict[str, Any]:
    def response(description: str, media: str, schema: Schema) -> dict[str, Any]:
        return {"description": description, "content": {media: {"schema": schema}}}

    responses = {"200": response(summary, "application/json", answer)} | {
        status: response(why, "application/problem+json", _ref("outputs.problem"))
        for status, why in problems.items()
    }
    listed = {"parameters": list(parameters)} if parameters else {}
    return {"operationId": name, "summary": summary, **listed, "responses": responses}


def _body(description: str, schema: Schema) -> dict[str, Any]:
    content = {"application/json": {"schema": schema}}
    return {"requestBody": {"description": description, "required": True, "content": content}}


def _posts(profiles: Schema) -> dict[str, Any]:
    times = shipped_wire().envelope.created_at
    refused = {"400": "The body is empty or not JSON, or an option is wrong."}
    profile = _parameter("query", "profile", profiles, "Hold market events to this profile.")
    validate = _operation(
        "validate",
        "The verdict on one event, valid or not.",
        _ref("outputs.validate"),
        refused | {"413": f"The body is over {VALIDATE_BYTES:,} bytes."},
        profile,
        _parameter("query", "strict", {"type": "boolean"}, "Want exactly what a writer emits."),
    )
    seconds = {"type": "integer", "minimum": times[0], "maximum": times[-1]}
    audit = _operation(
        "audit",
        "What happened to each job.",
        _ref("outputs.audit"),
        refused
        | {"413": f"The body is over {AUDIT_BYTES:,} bytes or {AUDIT_EVENTS:,} events."}
        | {"415": "The body is compressed.", "503": "The service is stopping."},
        profile,
        _parameter("query", "now", seconds, "Judge deadlines at this Unix time."),
    )
    events = {"anyOf": [{"type": "array", "items": _ref("event")}, _ANYTHING]}
    layouts = "An array of events. JSON Lines and relay frames are read too."
    return {
        "/v1/validate": {"post": validate | _body("One signed event.", _ref("event"))},
        "/v1/audit": {"post": audit | _body(layouts, events)},
    }


def _gets(profiles: Schema) -> dict[str, Any]:
    def many(name: str) -> Schema:
        return {"type": "array", "items": _ref(f"outputs.{name}")}

    unknown = {"404": "There is no such thing."}
    profile = _parameter("path", "profile", profiles, "A profile's name.")
    names = sorted({each["message"] for each in lookups.schemas()})
    message = _parameter("path", "message", {"enum": names}, "A message, or a payload.")
    rule = _parameter("path", "rule", {"enum": list(lookups.rule_entries())}, "A rule's id.")
    reader = "A self-contained JSON Schema, at the reader level."
    operations = {
        "/v1/profiles": _operation("listProfiles", "Every profile.", many("profile"), {}),
        "/v1/profiles/{profile}": _operation(
            "getProfile", "A profile's registry.", _ref("outputs.profile"), unknown, profile
        ),
        "/v1/schemas": _operation("listSchemas", "Every schema.", many("schema-link"), {}),
        "/v1/schemas/{profile}/{message}": _operation(
            "getSchema", reader, {"type": "object"}, unknown, profile, message
        ),
        "/v1/rules": _operation("listRules", "Every rule.", many("rule"), {}),
        "/v1/rules/{rule}": _operation("getRule", "A rule.", _ref("outputs.rule"), unknown, rule),
    }
    return {path: {"get": operation} for path, operation in operations.items()}


def document() -> dict[str, Any]:
    profiles = {"enum": list(shipped_wire().profiles)}
    description = "Checks events of the mobee market. It keeps nothing, and makes no request."
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "mobee-proto",
            "version": version("mobee-proto"),
            "description": description,
        },
        "paths": _posts(profiles) | _gets(profiles),
        "components": {"schemas": _components()},
    }
