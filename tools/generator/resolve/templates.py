"""Resolves what is written from a template: content, preimages and files.

The schemas give a template as a string with `{name}` for each term. The model gives it as a list of
literal texts and placeholders, so that no emitter parses that syntax. Three things in the syntax
are resolved here: `{name?}` is an optional term, `{domain}` is the preimage's `x-domain`, and a
file's line that has `{index}` is written once for each check.
"""

from string import Formatter
from typing import Literal

from mobee_proto._schema import model as schema
from mobee_proto._schema.source import SchemaError

from ..model import File, Line, LiteralText, Placeholder, Preimage, Template, placeholders


def parse_template(text: str, domain: str | None = None) -> Template:
    parts: list[LiteralText | Placeholder] = []
    for literal, name, _, _ in Formatter().parse(text):
        if literal:
            parts.append(LiteralText(literal))
        if name == "domain" and domain:
            parts.append(LiteralText(domain))
        elif name:
            parts.append(Placeholder(name.removesuffix("?"), optional=name.endswith("?")))
    return tuple(parts)


def resolve_preimage(name: str, preimage: schema.Preimage) -> Preimage:
    encoding, texts = _encoding_and_texts(preimage)
    parts: Template = ()
    for text in texts:
        parts += parse_template(text, preimage.domain)
    if encoding == "array" and len(parts) != len(texts):
        raise SchemaError(f"the {name} preimage: an item of x-array is one constant or one term")
    declared = dict(preimage.terms)
    if set(declared) != set(placeholders(parts)):
        raise SchemaError(f"the {name} preimage: x-terms must name each of its terms, and no other")
    return Preimage(encoding, parts, {term: declared[term] for term in placeholders(parts)})


def _encoding_and_texts(
    preimage: schema.Preimage,
) -> tuple[Literal["text", "array", "bytes"], tuple[str, ...]]:
    if preimage.array:
        return "array", preimage.array
    if preimage.pieces:
        return "bytes", preimage.pieces
    return "text", (preimage.text or "",)


def resolve_file(file: schema.File) -> File:
    templates = map(parse_template, file.lines)
    lines = tuple(Line(parts, repeats="index" in placeholders(parts)) for parts in templates)
    return File(file.path, file.marker, file.earlier_markers, lines, file.optional)
