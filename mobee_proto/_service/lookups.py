"""The documents that the GET routes give."""

from typing import Any

import msgspec

from .._catalogue import rules
from .._schema.published import schema_paths, shipped_wire


def profiles() -> dict[str, dict[str, Any]]:
    return {
        name: {
            "name": name,
            "description": each.description,
            "namespace": each.namespace,
            "version": each.version,
            "writable": each.writable,
            "default": each.default,
            "kinds": each.kinds,
            "subscriptions": {key: each.subscribed(key) for key in each.subscriptions},
        }
        for name, each in shipped_wire().profiles.items()
    }


def schemas() -> list[dict[str, str]]:
    return [
        {"profile": profile, "message": message, "href": f"/v1/schemas/{profile}/{message}"}
        for profile in shipped_wire().profiles
        for message in schema_paths(profile)
    ]


def rule_entries() -> dict[str, dict[str, Any]]:
    return {name: {"id": name, **msgspec.structs.asdict(rule)} for name, rule in rules().items()}
