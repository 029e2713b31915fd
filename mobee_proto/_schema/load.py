"""Loads the profiles' manifests, and the messages that they list. `load_wire` is the way in.

A profile is a folder, `profiles/<name>/`. Its manifest's `anyOf` refers to one schema for each form
of each message. A message's schema extends `event.json` and constrains three of its keys:

    kind     a constant from the manifest's `$defs`, annotated with the message's author
    tags     an `allOf` of slots, groups and rules, in emitted order (see `tags.py`)
    content  a string (see `values.py`)

This package is no validator. It recognises the few constructs that spec/schemas.md lists. Every
node is opened with `Node.view`, which is told the keywords that are understood there and stops at
any other. So the model never says less than a validator would enforce.

Profiles are loaded in two passes: first each with its own messages, and then each takes over the
messages that its `x-adopts` names from the others.

The result follows the schemas closely. The generator resolves it further into
`generated/model.json`, and that file is what an emitter for another language reads.
"""

import re
from dataclasses import replace

from . import keywords
from .checks import Check, Term, load_annotation
from .model import (
    Carries,
    Content,
    Envelope,
    File,
    Form,
    Group,
    Message,
    Preimage,
    Profile,
    Rule,
    Slot,
    Wire,
)
from .source import Node, SchemaError, Source, View
from .tags import check_closed, load_part, load_selector
from .values import class_name, field_name, load_payload, load_range, load_value, value_view

_MANIFEST = re.compile(r"profiles/([^/]+)/manifest\.json")
_NAME = re.compile(r"[a-z][a-z0-9]*(?:-[a-z0-9]+)*")
_MANIFEST_KEYWORDS = (
    "anyOf",
    "x-writable",
    "x-default",
    "x-precedes",
    "x-borrowed",
    "x-adopts",
    "x-checks",
    "x-subscriptions",
    "x-preimages",
    "x-files",
    "x-payloads",
    "x-indistinguishable",
)
_MESSAGE_KEYWORDS = ("type", "required", "properties", "x-form", "x-class", "x-carries")
_EVENT_KEYS = frozenset({"id", "pubkey", "created_at", "kind", "tags", "content", "sig"})
_NIP01_SHAPES: dict[str, dict[str, object]] = {
    "tags": {
        "type": "array",
        "items": {"type": "array", "items": {"type": "string"}, "minItems": 1},
    },
    "content": {"type": "string"},
}


def load_wire(source: Source) -> Wire:
    """Read every profile, the default first. Raises `SchemaError`, which names the place."""
    manifests = {}
    for path in source.files:
        if match := _MANIFEST.fullmatch(path):
            manifests[match[1]] = source.root(path)
    if not manifests:
        raise SchemaError("there is no profiles/<name>/manifest.json")
    try:
        own = {name: _profile(name, manifest) for name, manifest in manifests.items()}
        profiles = [_adopt(own[name], manifest, own) for name, manifest in manifests.items()]
    except RecursionError:
        raise SchemaError("a schema contains itself through $ref") from None
    profiles.sort(key=lambda profile: (not profile.default, not profile.writable, profile.name))
    envelope = _envelope(source.root("event.json"))
    return Wire(envelope, {profile.name: profile for profile in profiles})


def _envelope(node: Node) -> Envelope:
    view = node.view(("type", "required", "properties"))
    view.expect("type", "object")
    properties = view["properties"]
    if set(properties.members()) != _EVENT_KEYS or set(view["required"].strings()) != _EVENT_KEYS:
        node.fail("an event has exactly the seven keys of NIP-01, all required")
    for key, shape in _NIP01_SHAPES.items():
        member = properties[key].view(shape)
        if {keyword: member[keyword].data for keyword in shape} != shape:
            properties[key].fail("only NIP-01's own shape is understood here")
    return Envelope(
        id=load_value(value_view(properties["id"])),
        pubkey=load_value(value_view(properties["pubkey"])),
        sig=load_value(value_view(properties["sig"])),
        created_at=load_range(properties["created_at"]),
        kind=load_range(properties["kind"]),
    )


def _profile(name: str, manifest: Node) -> Profile:
    """A profile with its own messages only."""
    view = manifest.view(_MANIFEST_KEYWORDS)
    checks = keywords.optional(view, "x-checks", Node.members)
    messages = [_message(node, checks) for node in _references(view["anyOf"])]
    subscriptions = keywords.members(view, "x-subscriptions")
    preimages = keywords.members(view, "x-preimages")
    files = keywords.members(view, "x-files")
    payloads = keywords.members(view, "x-payloads")
    profile = Profile(
        name=name,
        namespace=manifest["$defs"]["namespace"]["const"].of(str),
        version=manifest["$defs"]["version"]["const"].of(str),
        writable=view.get("x-writable", False),
        default=view.get("x-default", False),
        precedes=view.text("x-precedes"),
        messages={message.name: message for message in messages},
        borrowed=_borrowed_kinds(view),
        subscriptions={key: node.strings() for key, node in subscriptions.items()},
        preimages={key: _preimage(node) for key, node in preimages.items()},
        files={key: _file(node) for key, node in files.items()},
        payloads={key: load_payload(node) for key, node in payloads.items()},
        description=view.get("description", ""),
    )
    for word in (name, *profile.messages, *profile.borrowed, *profile.subscriptions):
        if not _NAME.fullmatch(word):
            manifest.fail(f"{word!r} is not a name in lower case with hyphens")
    for key, node in keywords.members(view, "x-checks").items():
        if key not in profile.messages:
            node.fail(f"{key!r} is not a message of this profile")
    return profile


def _borrowed_kinds(manifest: View) -> dict[str, int]:
    """The kinds that other Nostr specifications define, by name."""
    if "x-borrowed" not in manifest:
        return {}
    definitions = manifest["x-borrowed"].view(())["$defs"].members()
    return {name: node["const"].of(int) for name, node in definitions.items()}


def _adopt(profile: Profile, manifest: Node, profiles: dict[str, Profile]) -> Profile:
    """The profile, with the messages that it takes over from others."""
    view = manifest.view(_MANIFEST_KEYWORDS)
    messages = dict(profile.messages)
    owners = {}
    for owner, names in keywords.members(view, "x-adopts").items():
        for name in names.strings():
            if name in messages or owner not in profiles or name not in profiles[owner].messages:
                names.fail(f"{name!r} must be a message of {owner}, and not of this profile")
            messages[name] = profiles[owner].messages[name]
            owners[name] = owner
    whole = replace(profile, messages=messages, owners=owners)
    # A subscription may list an adopted message, so it cannot be checked any earlier.
    for key, listed in whole.subscriptions.items():
        unknown = set(listed) - set(whole.kinds) - set(whole.borrowed)
        if unknown:
            view["x-subscriptions"][key].fail(f"{min(unknown)!r} is not a message or borrowed kind")
    return whole


def _is_bare_reference(node: Node) -> bool:
    return set(node.of(dict)) == {"$ref"}


def _references(node: Node) -> list[Node]:
    """The places that a list of bare `$ref`s names."""
    for entry in node.elements():
        if not _is_bare_reference(entry):
            entry.fail("only a bare $ref is understood here")
    return [entry.target() for entry in node.elements()]


def _message(node: Node, checks: dict[str, Node] | None) -> Message:
    """One form of a message. `checks` is the manifest's `x-checks`, if it has that keyword."""
    view = node.view(_MESSAGE_KEYWORDS, conjoined=["properties"])
    _, *bases = node.chain()
    if [(base.path, base.pointer) for base in bases] != [("event.json", "")]:
        node.fail("a message refers to event.json")
    properties = node["properties"]
    for key, member in properties.members().items():
        if key not in ("kind", "tags", "content"):
            member.fail("a message constrains only kind, tags and content")
    kind = properties["kind"].view(("const", "x-author", "x-shared-with", "x-optional"))
    closed = "items" in properties["tags"]
    if closed:
        tags = properties["tags"].view(("allOf", "items", "uniqueItems"))
    else:
        tags = properties["tags"].view(["allOf"])
    entries = [_tags_entry(entry) for entry in tags["allOf"].elements()]
    message = Message(
        name=node.stem,
        kind=kind["const"].of(int),
        author=kind["x-author"].of(str),
        parts=tuple(entry for entry in entries if not isinstance(entry, Rule)),
        rules=tuple(entry for entry in entries if isinstance(entry, Rule)),
        content=_content(properties),
        shared_with=kind.text("x-shared-with"),
        form=keywords.optional(view, "x-form", lambda form: _form(form, kind)),
        class_name=class_name(view),
        carries=keywords.optional(view, "x-carries", _carries),
        checks=_checks(node.stem, checks),
        closed=closed,
        optional=kind.get("x-optional", False),
        path=node.path,
        description=view.get("description", ""),
    )
    slots = [slot for slot, _ in message.slots()]
    if closed:
        if tags["uniqueItems"].data is not True:
            tags["uniqueItems"].fail("a closed set repeats no tag")
        check_closed(tags["items"], slots)
    for slot in slots:
        if len(slot.tag.parties) == 2 and message.author not in slot.tag.fields:
            kind["x-author"].fail(f"the author is none of the parties {slot.tag.fields}")
    return message


def _tags_entry(entry: Node) -> Slot | Group | Rule:
    # `load_part` caches by node, and the target is the node that several messages share.
    if _is_bare_reference(entry):
        return load_part(entry.target())
    return load_part(entry)


def _form(node: Node, kind: View) -> Form:
    """A further form of the message whose entry in the manifest gives this kind."""
    view = node.view(("field", "with", "without"))
    return Form(
        of=keywords.last_step(kind.end),
        field=view.text("field"),
        marks=tuple(map(load_selector, keywords.elements(view, "with"))),
        without=tuple(map(load_selector, keywords.elements(view, "without"))),
    )


def _carries(node: Node) -> Carries:
    return load_annotation(node, Carries)


def _checks(message: str, by_message: dict[str, Node] | None) -> tuple[Check, ...] | None:
    """A message's checks, or None if its manifest has no `x-checks`."""
    if by_message is None:
        return None
    if message not in by_message:
        return ()
    checks = []
    for file in _references(by_message[message]):
        for node in file.view(["x-check"])["x-check"].elements():
            checks.append(load_annotation(node, Check))
    return tuple(checks)


def _content(properties: Node) -> Content | None:
    if "content" not in properties:
        return None
    view = value_view(properties["content"], "x-template")
    return Content(load_value(view), field_name(view), view.text("x-template"))


def _preimage(node: Node) -> Preimage:
    encodings = ("x-text", "x-array", "x-bytes")
    view = node.view((*encodings, "x-domain", "x-terms"))
    if len([key for key in encodings if key in view]) != 1:
        node.fail("a preimage has one of x-text, x-array and x-bytes")
    terms = keywords.members(view, "x-terms")
    return Preimage(
        text=view.text("x-text"),
        array=keywords.strings(view, "x-array"),
        domain=view.text("x-domain"),
        pieces=keywords.strings(view, "x-bytes"),
        terms=tuple((name, load_annotation(terms[name], Term)) for name in sorted(terms)),
        description=view.get("description", ""),
    )


def _file(node: Node) -> File:
    view = node.view(("x-lines", "x-path", "x-marker", "x-earlier-markers", "x-optional"))
    return File(
        path=view["x-path"].of(str),
        marker=view["x-marker"].of(str),
        earlier_markers=keywords.strings(view, "x-earlier-markers"),
        optional=view.get("x-optional", False),
        lines=view["x-lines"].strings(),
        description=view.get("description", ""),
    )
