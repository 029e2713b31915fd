"""The OpenAPI document, made from the schemas. `generated/openapi.json` is a copy of it."""

from collections.abc import Mapping, Sequence
from importlib.metadata import version
from typing import Any, Literal

from .._schema.bundle import bundle
from .._schema.published import shipped_source, shipped_wire
from . import lookups
from .workers import AUDIT_BYTES, AUDIT_EVENTS, VALIDATE_BYTES
from .writers import Schema, writer_schema

_Object = dict[str, Any]

_OUTPUTS = ("validate", "audit", "profile", "schema-link", "rule", "problem")
_ANYTHING = {"description": "Any other JSON is checked too, and gets findings."}
_BAD_REQUEST = "The body is empty or not JSON, or an option is wrong."
_TOO_SLOW = "The body came too slowly."


def document() -> _Object:
    profiles = {"enum": list(shipped_wire().profiles)}
    description = "Checks events of the mobee market. It keeps nothing, and makes no request."
    paths = {
        "/v1/validate": {"post": _validate_operation(profiles)},
        "/v1/audit": {"post": _audit_operation(profiles)},
    }
    for path, operation in _lookup_operations(profiles).items():
        paths[path] = {"get": operation}
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "mobee-proto",
            "version": version("mobee-proto"),
            "description": description,
        },
        "paths": paths,
        "components": {"schemas": _components()},
    }


def _validate_operation(profiles: Schema) -> _Object:
    strict = _parameter("query", "strict", {"type": "boolean"}, "Want exactly what a writer emits.")
    return _operation(
        "validate",
        "The verdict on one event, valid or not.",
        _ref("outputs.validate"),
        problems={
            "400": _BAD_REQUEST,
            "408": _TOO_SLOW,
            "413": f"The body is over {VALIDATE_BYTES:,} bytes.",
            "503": "The service holds too many other bodies.",
        },
        parameters=[_profile_option(profiles), strict],
        body=_body("One signed event.", _ref("event")),
    )


def _audit_operation(profiles: Schema) -> _Object:
    times = shipped_wire().envelope.created_at
    seconds = {"type": "integer", "minimum": times[0], "maximum": times[-1]}
    now = _parameter("query", "now", seconds, "Judge deadlines at this Unix time.")
    events = {"anyOf": [_array_of("event"), _ANYTHING]}
    return _operation(
        "audit",
        "What happened to each job.",
        _ref("outputs.audit"),
        problems={
            "400": _BAD_REQUEST,
            "408": _TOO_SLOW,
            "413": f"The body is over {AUDIT_BYTES:,} bytes or {AUDIT_EVENTS:,} events.",
            "415": "The body is compressed.",
            "503": "The service holds too many other bodies, or is stopping.",
        },
        parameters=[_profile_option(profiles), now],
        body=_body("An array of events. JSON Lines and relay frames are read too.", events),
    )


def _profile_option(profiles: Schema) -> _Object:
    return _parameter("query", "profile", profiles, "Hold market events to this profile.")


def _lookup_operations(profiles: Schema) -> dict[str, _Object]:
    """The GET operations, by path."""
    not_found = {"404": "There is no such thing."}
    messages = sorted({link["message"] for link in lookups.schemas()})
    profile = _parameter("path", "profile", profiles, "A profile's name.")
    message = _parameter("path", "message", {"enum": messages}, "A message, or a payload.")
    rule = _parameter("path", "rule", {"enum": list(lookups.rule_entries())}, "A rule's id.")
    return {
        "/v1/profiles": _operation("listProfiles", "Every profile.", _array_of("outputs.profile")),
        "/v1/profiles/{profile}": _operation(
            "getProfile", "A profile's registry.", _ref("outputs.profile"), not_found, [profile]
        ),
        "/v1/schemas": _operation("listSchemas", "Every schema.", _array_of("outputs.schema-link")),
        "/v1/schemas/{profile}/{message}": _operation(
            "getSchema",
            "A self-contained JSON Schema, at the reader level.",
            {"type": "object"},
            not_found,
            [profile, message],
        ),
        "/v1/rules": _operation("listRules", "Every rule.", _array_of("outputs.rule")),
        "/v1/rules/{rule}": _operation(
            "getRule", "A rule.", _ref("outputs.rule"), not_found, [rule]
        ),
    }


def _operation(
    name: str,
    summary: str,
    answer: Schema,
    problems: Mapping[str, str] = {},
    parameters: Sequence[_Object] = (),
    body: _Object | None = None,
) -> _Object:
    """An Operation Object. `problems` gives the reason for each status other than 200."""
    responses = {"200": _response(summary, "application/json", answer)}
    for status, reason in problems.items():
        responses[status] = _response(reason, "application/problem+json", _ref("outputs.problem"))
    operation: _Object = {"operationId": name, "summary": summary}
    if parameters:
        operation["parameters"] = list(parameters)
    operation["responses"] = responses
    if body:
        operation["requestBody"] = body
    return operation


def _parameter(
    place: Literal["path", "query"], name: str, schema: Schema, description: str
) -> _Object:
    return {
        "name": name,
        "in": place,
        "required": place == "path",
        "description": description,
        "schema": schema,
    }


def _response(description: str, media_type: str, schema: Schema) -> _Object:
    return {"description": description, "content": {media_type: {"schema": schema}}}


def _body(description: str, schema: Schema) -> _Object:
    content = {"application/json": {"schema": schema}}
    return {"description": description, "required": True, "content": content}


def _ref(component: str) -> Schema:
    return {"$ref": f"#/components/schemas/{component}"}


def _array_of(component: str) -> Schema:
    return {"type": "array", "items": _ref(component)}


def _components() -> dict[str, Schema]:
    """The schemas of the events that the routes take, and of the answers that they give."""
    wire = shipped_wire()
    components = {
        f"{profile.name}.{message.name}": writer_schema(wire, message)
        for profile in wire.profiles.values()
        for message in profile.own_messages.values()
    }
    components["event"] = {"anyOf": [*map(_ref, components), _ANYTHING]}
    for name in _OUTPUTS:
        schema = _with_component_refs(bundle(shipped_source().root(f"outputs/{name}.json")))
        del schema["$schema"]
        components |= schema.pop("$defs", {})
        components[f"outputs.{name}"] = schema
    return components


def _with_component_refs(value: Any) -> Any:
    """A copy of a bundled schema, in which each reference to its `$defs` names a component."""
    if isinstance(value, list):
        return [_with_component_refs(item) for item in value]
    if not isinstance(value, dict):
        return value
    copy = {key: _with_component_refs(member) for key, member in value.items()}
    if "$ref" in copy:
        copy |= _ref(copy["$ref"].removeprefix("#/$defs/"))
    return copy
