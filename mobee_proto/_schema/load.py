"""Manifests and messages. `load_wire` is the way in."""

import re

from .model import Content, Envelope, File, Message, Preimage, Profile, Rule, Wire
from .source import Node, SchemaError, Source, View
from .tags import load_part
from .values import field_name, load_payload, load_range, load_value, value_view

_MANIFEST = re.compile(r"profiles/([^/]+)/manifest\.json")
_NAME = re.compile(r"[a-z][a-z0-9]*(?:-[a-z0-9]+)*")
_MANIFEST_KEYWORDS = (
    *("anyOf", "x-writable", "x-default", "x-precedes", "x-borrowed"),
    *("x-subscriptions", "x-preimages", "x-files", "x-payloads", "x-indistinguishable"),
)
_TAGS = {"type": "array", "items": {"type": "array", "items": {"type": "string"}, "minItems": 1}}


def load_wire(source: Source) -> Wire:
    """Read every profile, the default first. Raises `SchemaError`, which names the place."""
    found = [match for match in map(_MANIFEST.fullmatch, source.files) if match]
    if not found:
        raise SchemaError("there is no profiles/<name>/manifest.json")
    try:
        profiles = [_profile(match[1], source.root(match[0])) for match in found]
    except RecursionError:
        raise SchemaError("a schema holds itself through $ref") from None
    profiles.sort(key=lambda profile: (not profile.default, not profile.writable, profile.name))
    return Wire(_envelope(source.root("event.json")), {p.name: p for p in profiles})


def _envelope(node: Node) -> Envelope:
    view = node.view(("type", "required", "properties"))
    view.expect("type", "object")
    keys = view["properties"]
    nip01 = {"id", "pubkey", "created_at", "kind", "tags", "content", "sig"}
    if set(keys.members()) != nip01 or set(view["required"].strings()) != nip01:
        node.fail("an event has exactly the seven keys of NIP-01, all required")
    for key, shape in (("tags", _TAGS), ("content", {"type": "string"})):
        member = keys[key].view(shape)
        if {name: member[name].data for name in shape} != shape:
            keys[key].fail("only NIP-01's own shape is understood here")
    id_, pubkey, sig = (load_value(value_view(keys[key])) for key in ("id", "pubkey", "sig"))
    return Envelope(id_, pubkey, sig, load_range(keys["created_at"]), load_range(keys["kind"]))


def _section(view: View, key: str) -> dict[str, Node]:
    return view[key].members() if key in view else {}


def _profile(name: str, manifest: Node) -> Profile:
    view = manifest.view(_MANIFEST_KEYWORDS)
    messages = [_message(node) for node in _references(view["anyOf"])]
    borrowed = view["x-borrowed"].view(())["$defs"].members() if "x-borrowed" in view else {}
    profile = Profile(
        name,
        manifest["$defs"]["namespace"]["const"].of(str),
        manifest["$defs"]["version"]["const"].of(str),
        view.get("x-writable", False),
        view.get("x-default", False),
        view.text("x-precedes"),
        {message.name: message for message in messages},
        {key: node["const"].of(int) for key, node in borrowed.items()},
        {key: node.strings() for key, node in _section(view, "x-subscriptions").items()},
        {key: _preimage(node) for key, node in _section(view, "x-preimages").items()},
        {key: _file(node) for key, node in _section(view, "x-files").items()},
        {key: load_payload(node) for key, node in _section(view, "x-payloads").items()},
        description=view.get("description", ""),
    )
    for word in (name, *profile.messages, *profile.borrowed, *profile.subscriptions):
        if not _NAME.fullmatch(word):
            manifest.fail(f"{word!r} is not a name in lower case with hyphens")
    for key, names in profile.subscriptions.items():
        if unknown := set(names) - set(profile.messages) - set(profile.borrowed):
            view["x-subscriptions"][key].fail(f"{min(unknown)!r} is not a message or borrowed kind")
    return profile


def _references(node: Node) -> list[Node]:
    """The places that a list of bare `$ref`s names."""
    for entry in node.elements():
        if set(entry.of(dict)) != {"$ref"}:
            entry.fail("only a bare $ref is understood here")
    return [entry.target() for entry in node.elements()]


def _message(node: Node) -> Message:
    view = node.view(("type", "required", "properties"), conjoined=["properties"])
    if [(link.path, link.pointer) for link in node.chain()][1:] != [("event.json", "")]:
        node.fail("a message refers to event.json")
    properties = node["properties"]
    for key, member in properties.members().items():
        if key not in ("kind", "tags", "content"):
            member.fail("a message constrains only kind, tags and content")
    kind = properties["kind"].view(("const", "x-author", "x-shared-with"))
    entries = [
        load_part(entry.target() if set(entry.of(dict)) == {"$ref"} else entry)
        for entry in properties["tags"].view(["allOf"])["allOf"].elements()
    ]
    message = Message(
        node.stem,
        kind["const"].of(int),
        kind["x-author"].of(str),
        tuple(entry for entry in entries if not isinstance(entry, Rule)),
        tuple(entry for entry in entries if isinstance(entry, Rule)),
        _content(properties["content"]) if "content" in properties else None,
        kind.text("x-shared-with"),
        path=node.path,
        description=view.get("description", ""),
    )
    for slot, _ in message.slots():
        if slot.tag.parties and message.author not in slot.tag.fields:
            kind["x-author"].fail(f"the author is none of the parties {slot.tag.fields}")
    return message


def _content(node: Node) -> Content:
    view = value_view(node, "x-template")
    value = load_value(view)
    if value.reader != type(value.reader)():
        node.fail("readers take any content: put limits for writers under x-writer")
    return Content(value, field_name(view), view.text("x-template"))


def _preimage(node: Node) -> Preimage:
    view = node.view(("x-text", "x-array", "x-domain"))
    if ("x-text" in view) == ("x-array" in view):
        node.fail("a preimage has either x-text or x-array")
    return Preimage(
        view.text("x-text"),
        view["x-array"].strings() if "x-array" in view else (),
        view.text("x-domain"),
        description=view.get("description", ""),
    )


def _file(node: Node) -> File:
    view = node.view(("x-lines", "x-path", "x-marker", "x-earlier-markers"))
    return File(
        view["x-path"].of(str),
        view["x-marker"].of(str),
        view["x-earlier-markers"].strings() if "x-earlier-markers" in view else (),
        view["x-lines"].strings(),
        description=view.get("description", ""),
    )
