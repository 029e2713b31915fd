"""Resolves what is written from a template: content, preimages and files."""

from string import Formatter

from mobee_proto._schema import model as schema
from mobee_proto._schema.source import SchemaError

from ..model import File, Line, Literally, Placeholder, Preimage, Template


def template(text: str, domain: str | None = None) -> Template:
    """Splits text at each `{name}` and `{optional?}`. A `{domain}` is filled in."""
    parts: list[Literally | Placeholder] = []
    for literal, name, _, _ in Formatter().parse(text):
        if literal:
            parts.append(Literally(literal))
        if name == "domain" and domain:
            parts.append(Literally(domain))
        elif name:
            parts.append(Placeholder(name.removesuffix("?"), optional=name.endswith("?")))
    return tuple(parts)


def placeholders(parts: Template) -> list[str]:
    return [part.name for part in parts if isinstance(part, Placeholder)]


def resolve_preimage(name: str, given: schema.Preimage) -> Preimage:
    texts = given.array or given.pieces or (given.text or "",)
    parts = tuple(part for text in texts for part in template(text, given.domain))
    if given.array and len(parts) != len(given.array):
        raise SchemaError(f"the {name} preimage: an item of x-array is one constant or one term")
    declared = dict(given.terms)
    if set(declared) != set(placeholders(parts)):
        raise SchemaError(f"the {name} preimage: x-terms must name each of its terms, and no other")
    terms = {term: declared[term] for term in placeholders(parts)}
    if given.array:
        return Preimage("array", parts, terms)
    return Preimage("bytes" if given.pieces else "text", parts, terms)


def resolve_file(given: schema.File) -> File:
    templates = map(template, given.lines)
    lines = tuple(Line(parts, repeats="index" in placeholders(parts)) for parts in templates)
    return File(given.path, given.marker, given.earlier_markers, lines)
