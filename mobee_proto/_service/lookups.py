"""The documents that the GET routes give."""

from typing import Any

import msgspec

from .._catalogue import rules
from .._schema.published import schema_paths, shipped_wire


def profiles() -> dict[str, dict[str, Any]]:
    return {
        name: {
            "name": name,
            "description": profile.description,
            "namespace": profile.namespace,
            "version": profile.version,
            "writable": profile.writable,
            "default": profile.default,
            "kinds": profile.kinds,
            "subscriptions": {key: profile.subscribed(key) for key in profile.subscriptions},
        }
        for name, profile in shipped_wire().profiles.items()
    }


def schemas() -> list[dict[str, str]]:
    return [
        {"profile": profile, "message": message, "href": f"/v1/schemas/{profile}/{message}"}
        for profile in shipped_wire().profiles
        for message in schema_paths(profile)
    ]


def rule_entries() -> dict[str, dict[str, Any]]:
    return {name: {"id": name, **msgspec.structs.asdict(rule)} for name, rule in rules().items()}
