"""Manifests and messages. `load_wire` is the way in."""

import re
from dataclasses import replace

from .checks import Check, Term, load_annotation
from .model import Carries, Content, Envelope, File, Form, Message, Preimage, Profile, Rule, Wire
from .source import Node, SchemaError, Source, View
from .tags import check_closed, load_part, load_selector
from .values import class_name, field_name, load_payload, load_range, load_value, value_view

_MANIFEST = re.compile(r"profiles/([^/]+)/manifest\.json")
_NAME = re.compile(r"[a-z][a-z0-9]*(?:-[a-z0-9]+)*")
_MANIFEST_KEYWORDS = (
    *("anyOf", "x-writable", "x-default", "x-precedes", "x-borrowed", "x-adopts", "x-checks"),
    *("x-subscriptions", "x-preimages", "x-files", "x-payloads", "x-indistinguishable"),
)
_MESSAGE_KEYWORDS = ("type", "required", "properties", "x-form", "x-class", "x-carries")
_TAGS = {"type": "array", "items": {"type": "array", "items": {"type": "string"}, "minItems": 1}}


def load_wire(source: Source) -> Wire:
    """Read every profile, the default first. Raises `SchemaError`, which names the place."""
    found = [match for match in map(_MANIFEST.fullmatch, source.files) if match]
    if not found:
        raise SchemaError("there is no profiles/<name>/manifest.json")
    try:
        own = {match[1]: _profile(match[1], source.root(match[0])) for match in found}
        profiles = [_adopt(own[match[1]], source.root(match[0]), own) for match in found]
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
    checks = view["x-checks"].members() if "x-checks" in view else None
    messages = [_message(node, checks) for node in _references(view["anyOf"])]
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
    for key, node in (checks or {}).items():
        if key not in profile.messages:
            node.fail(f"{key!r} is not a message of this profile")
    return profile


def _adopt(profile: Profile, manifest: Node, profiles: dict[str, Profile]) -> Profile:
    """The profile, with the messages that it takes over from others."""
    view = manifest.view(_MANIFEST_KEYWORDS)
    messages, owners = dict(profile.messages), {}
    for owner, names in _section(view, "x-adopts").items():
        for name in names.strings():
            if name in messages or owner not in profiles or name not in profiles[owner].messages:
                names.fail(f"{name!r} must be a message of {owner}, and not of this profile")
            messages[name] = profiles[owner].messages[name]
            owners[name] = owner
    whole = replace(profile, messages=messages, owners=owners)
    for key, listed in whole.subscriptions.items():
        if unknown := set(listed) - set(whole.kinds) - set(whole.borrowed):
            view["x-subscriptions"][key].fail(f"{min(unknown)!r} is not a message or borrowed kind")
    return whole


def _references(node: Node) -> list[Node]:
    """The places that a list of bare `$ref`s names."""
    for entry in node.elements():
        if set(entry.of(dict)) != {"$ref"}:
            entry.fail("only a bare $ref is understood here")
    return [entry.target() for entry in node.elements()]


def _message(node: Node, checks: dict[str, Node] | None) -> Message:
    view = node.view(_MESSAGE_KEYWORDS, conjoined=["properties"])
    if [(link.path, link.pointer) for link in node.chain()][1:] != [("event.json", "")]:
        node.fail("a message refers to event.json")
    properties = node["properties"]
    for key, member in properties.members().items():
        if key not in ("kind", "tags", "content"):
            member.fail("a message constrains only kind, tags and content")
    kind = properties["kind"].view(("const", "x-author", "x-shared-with", "x-optional"))
    closed = "items" in properties["tags"]
    tags = properties["tags"].view(("allOf", "items", "uniqueItems") if closed else ["allOf"])
    entries = [
        load_part(entry.target() if set(entry.of(dict)) == {"$ref"} else entry)
        for entry in tags["allOf"].elements()
    ]
    message = Message(
        node.stem,
        kind["const"].of(int),
        kind["x-author"].of(str),
        tuple(entry for entry in entries if not isinstance(entry, Rule)),
        tuple(entry for entry in entries if isinstance(entry, Rule)),
        _content(properties["content"]) if "content" in properties else None,
        kind.text("x-shared-with"),
        _form(view["x-form"], kind) if "x-form" in view else None,
        class_name(view),
        load_annotation(view["x-carries"], Carries) if "x-carries" in view else None,
        None if checks is None else _checks(checks.get(node.stem)),
        closed=closed,
        optional=kind.get("x-optional", False),
        path=node.path,
        description=view.get("description", ""),
    )
    if closed:
        if tags["uniqueItems"].data is not True:
            tags["uniqueItems"].fail("a closed set repeats no tag")
        check_closed(tags["items"], [slot for slot, _ in message.slots()])
    for slot, _ in message.slots():
        if len(slot.tag.parties) == 2 and message.author not in slot.tag.fields:
            kind["x-author"].fail(f"the author is none of the parties {slot.tag.fields}")
    return message


def _form(node: Node, kind: View) -> Form:
    """A form is of the message whose entry in the manifest gives its kind."""
    view = node.view(("field", "with", "without"))
    marks, without = (
        tuple(map(load_selector, view[key].elements())) if key in view else ()
        for key in ("with", "without")
    )
    return Form(kind.end.pointer.rpartition("/")[2], view.text("field"), marks, without)


def _checks(listed: Node | None) -> tuple[Check, ...]:
    files = _references(listed) if listed else []
    nodes = [node for file in files for node in file.view(["x-check"])["x-check"].elements()]
    return tuple(load_annotation(node, Check) for node in nodes)


def _content(node: Node) -> Content:
    view = value_view(node, "x-template")
    return Content(load_value(view), field_name(view), view.text("x-template"))


def _preimage(node: Node) -> Preimage:
    layouts = ("x-text", "x-array", "x-bytes")
    view = node.view((*layouts, "x-domain", "x-terms"))
    if sum(key in view for key in layouts) != 1:
        node.fail("a preimage has one of x-text, x-array and x-bytes")
    terms = _section(view, "x-terms")
    return Preimage(
        view.text("x-text"),
        view["x-array"].strings() if "x-array" in view else (),
        view.text("x-domain"),
        view["x-bytes"].strings() if "x-bytes" in view else (),
        tuple((name, load_annotation(terms[name], Term)) for name in sorted(terms)),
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
