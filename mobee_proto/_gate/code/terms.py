"""The literals and the names in one declaration, each with the place where it stands.

One walk serves every language. It needs to know only a few constructs, and goes through the rest.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tree_sitter import Node

from ..registries.sources.declarations import Name, words
from ..registries.sources.grammars import parse
from ..registries.sources.syntax import child, line, number, parts, text
from . import nodes
from .nodes import path_of, unwrapped
from .outline import Declaration
from .values import QUANTITY_WORDS

_ORDERINGS = frozenset({"<", "<=", ">", ">="})
_COMPARISONS = _ORDERINGS | {"==", "===", "!=", "!==", "in", "not in", "is"}
_OPERATORS = frozenset({"+", "-", "..", "..="})
_QUOTED = re.compile(r"""[a-zA-Z]*(#*)("{3}|'{3}|["'`])(?P<body>.*)\2\1""", re.DOTALL)
_ESCAPE = re.compile(r"\\(?:[nrt0]|x0+|u0+)")
_PLACEHOLDER = re.compile(r"\{(\w*)\}|%[svd]")
# Kinds within a string of JSON or SQL.
_KINDS_IN_TEXT = re.compile(r'\bkinds?(?:\\?"\s*:|\s+in\b|\s*=)[\s(\[]*([0-9][0-9, ]{0,400})', re.I)
_SKIPPED = ("comment", "line_comment", "block_comment", "type", "attribute_item")
_MAX_NAME_LENGTH = 60
_LAST_NAME = re.compile(r"(\w+)\W*$")
_NAME = re.compile(r"\w+")
_QUOTED_NAME = re.compile(r"""["']([\w-]+)["']""")


class Place(NamedTuple):
    """What stands around a term."""

    # The keys, variables, callees and compared operands that it stands under, the nearest first.
    names: tuple[str, ...] = ()
    keys: Name = ()  # the keys that lead to it in a record
    expression: Node | None = None  # the outermost list, or else the switch, comparison or call
    in_list: bool = False
    is_compared: bool = False
    is_bound: bool = False  # it is compared by order, as in `kind <= LAST`
    callee: Name = ()  # the function of which it is an argument
    argument: int = 0
    local: str = ""  # the local variable in whose value it stands


@dataclass(eq=False)
class Term:
    """A literal `value`, a use of a `name`, or an `operator` with its `operands`."""

    line: int
    place: Place
    value: int | str | None = None
    name: Name = ()
    operator: str = ""
    operands: Sequence["Term"] = ()
    head: "Term | None" = None  # the first item of its list, if it is a later one
    follower: "Term | None" = None  # the second item of its list, if it is the first


class Side(NamedTuple):
    terms: list[Term]
    text: str


class Arm(NamedTuple):
    """Two things that code pairs: a case or a condition and its body, or a key and its value."""

    line: int
    left: Side
    right: Side
    is_labelled: bool = False  # the left is a label or a string, as a registry's keys are


@dataclass
class Body:
    terms: list[Term] = field(default_factory=list)
    arms: list[Arm] = field(default_factory=list)
    # The terms of each statement, and those of each call's arguments.
    groups: list[list[Term]] = field(default_factory=list)
    parameters: list[str] = field(default_factory=list)
    # Each local name, with the source of its value. A parameter has none.
    locals: dict[str, str] = field(default_factory=dict)
    local_uses: Counter[str] = field(default_factory=Counter)


def read_body(declaration: Declaration) -> Body:
    return _BodyReader(declaration).read()


def spelled(terms: Sequence[Term]) -> str:
    """Some terms as one text, which is the same however the source is formatted."""
    return " ".join(".".join(term.name) or term.operator or repr(term.value) for term in terms)


class _BodyReader:
    def __init__(self, declaration: Declaration) -> None:
        self._declaration = declaration
        self._body = Body()
        self._terms = self._body.terms
        # Each local that is set once, to one literal or name. It is put in place of its uses.
        self._aliases: dict[str, Term] = {}
        own_type = text(child(declaration.node, "type") or child(declaration.node, "return_type"))
        names = [*reversed(declaration.name), own_type]
        if not declaration.is_constant:
            # A function such as `count_awards` may hold any number. `default_port` gives a port.
            names = [name for name in names if QUANTITY_WORDS.isdisjoint(words(name)[:-1])]
        self._start = Place(tuple(names))

    def read(self) -> Body:
        declaration = self._declaration
        self._walk(declaration.body, self._start)
        if declaration.key and self._terms:
            self._terms[-1].name += declaration.key
        used = [term for name, term in self._aliases.items() if self._body.local_uses[name]]
        self._body.terms = [term for term in self._terms if term not in used]
        return self._body

    def _walk(self, node: Node | None, place: Place) -> list[Term]:
        """Collect the terms in a node. Returns those that it added."""
        if node is None:
            return []
        start = len(self._terms)
        if read := _READERS.get(node.type):
            read(self, node, place)
        elif node.type not in _SKIPPED:
            for part in node.named_children:
                self._walk(part, place)
        return self._terms[start:]

    def _side(self, side: Sequence[Node], place: Place) -> Side:
        terms = [term for node in side for term in self._walk(node, place)]
        return Side(terms, " ".join(map(text, side)))

    def _under(self, place: Place, *names: str) -> Place:
        return place._replace(names=(*names, *place.names), callee=())

    def _names_of(self, node: Node | None) -> tuple[str, ...]:
        """What an expression is called: its last name, and what a local in it was made from."""
        if node is None:
            return ()
        written = text(node)
        names = _LAST_NAME.findall(written.partition("(")[0][-200:] or written[-200:])
        if written.endswith(("[0]", "[1]", "[3]")):
            names = ["tag"]  # Code tells tags apart by their items.
        elif written.endswith(")"):
            names += _LAST_NAME.findall(written[-200:])
            names += [f'"{argument}"' for argument in _QUOTED_NAME.findall(written)]
        first = _NAME.search(written)
        made_from = self._body.locals.get(first[0], "") if first else ""
        if {"tag", "tags"} & set(words(made_from)):
            names.append("tag")
        elif made_from.lower().endswith("kind"):
            names.append("kind")
        return tuple(names)

    # Literals and names

    def _number(self, node: Node, place: Place) -> None:
        value = number(node)
        if isinstance(value, int):
            self._terms.append(Term(line(node), place, value))

    def _string(self, node: Node, place: Place) -> None:
        holes = [part for part in node.named_children if part.type in nodes.INTERPOLATIONS]
        body = _unquoted(node)
        if holes:
            pieces = []
            for hole in holes:
                before, _, body = body.partition(_ESCAPE.sub("\n", text(hole)))
                pieces += [Term(line(node), place, before), self._operand(hole, place)]
            self._join([*pieces, Term(line(node), place, body)], node, place)
            return
        self._terms.append(Term(line(node), place, body))
        for listed in _KINDS_IN_TEXT.findall(body):
            within = Place(("kinds",), expression=node)
            for digits in _NAME.findall(listed):
                self._terms.append(Term(line(node), within, int(digits)))

    def _operand(self, node: Node, place: Place) -> Term:
        """The one term of an expression, taken out of the list. Else a term that has no value."""
        found = self._walk(node, place)
        if len(found) == 1:
            return self._terms.pop()
        return Term(line(node), place)

    def _join(self, pieces: list[Term], node: Node, place: Place) -> None:
        self._terms.append(Term(line(node), place, operator="join", operands=pieces))

    def _name(self, node: Node, place: Place) -> None:
        if node.type == "iota":
            self._terms.append(Term(line(node), place, self._declaration.position))
        elif name := path_of(node):
            self._use(name, node, place)
        else:  # The member of a call's result, or of a literal.
            self._walk(next(iter(parts(node)), None), place)

    def _use(self, name: Name, node: Node, place: Place) -> None:
        if name[0] in self._body.locals:
            self._body.local_uses[name[0]] += 1
        if alias := self._aliases.get(name[0]):
            place = place._replace(names=(*alias.place.names, *place.names))
            full_name = (*alias.name, *name[1:]) if alias.name else ()
            self._terms.append(replace(alias, place=place, name=full_name))
        else:
            self._terms.append(Term(line(node), place, name=name))

    def _subscript(self, node: Node, place: Place) -> None:
        owner, *indexes = parts(node) or [node.children[0]]
        if path_of(owner) and len(indexes) == 1 and indexes[0].type in nodes.STRINGS:
            self._use((*path_of(owner), _unquoted(indexes[0])), node, place)
        elif path_of(owner):
            self._use((*path_of(owner), "[]"), node, place)  # It is no known member of a record.
        else:
            self._walk(owner, place)
        within = Place(self._names_of(owner), expression=node, local=place.local)
        if text(owner) == "Literal":
            within = place  # Python's type for one of some values.
        for index in indexes:
            if index.type not in nodes.NUMBERS or len(text(index)) > 2:
                self._walk(index, within)

    # Lists and records

    def _list(self, node: Node, place: Place) -> None:
        self._items([[item] for item in parts(node)], node, place)

    def _items(self, items: list[list[Node]], node: Node, place: Place) -> None:
        if not place.in_list:
            place = place._replace(expression=node, in_list=True)
        if node.parent and node.parent.type in ("composite_literal", "struct_expression"):
            place = self._under(place, text(node.parent.named_child(0)))
        read = self._tokens if node.type == "token_tree" else self._side
        sides = [read(item, place) for item in items]
        if len(sides) < 2 or not sides[0].terms or items[0][0].type in nodes.PAIRS:
            return
        if unwrapped(items[0][0]).type in nodes.LISTS or items[0][0].type == "token_tree":
            return  # It is a list of rows.
        head = sides[0].terms[-1] if len(sides[0].terms) == 1 else _first_literal(sides[0])
        head.follower = sides[1].terms[0] if sides[1].terms else Term(head.line, place)
        for side in sides[1:]:
            for term in side.terms:
                term.head = term.head or head
        if len(sides) == 2 and any(_is_literal(side) for side in sides):
            is_labelled = isinstance(head.value, str)
            self._body.arms.append(Arm(line(node), sides[0], sides[1], is_labelled))

    def _pair(self, node: Node, place: Place) -> None:
        key, *values = parts(node) or [node.children[0]]
        is_plain = nodes.is_plain_key(node, key)
        label = text(key).strip("\"'")
        left = Side([], label)
        # A map to booleans is a set, and a key that is false is not in it.
        if not is_plain and [text(value).lower() for value in values] != ["false"]:
            left = self._side([key], self._under(place, *_short(values)))
        within = self._under(place, label)._replace(keys=(*place.keys, label))
        is_labelled = is_plain or unwrapped(key).type in nodes.STRINGS
        self._body.arms.append(Arm(line(node), left, self._side(values, within), is_labelled))

    # Expressions

    def _binary(self, node: Node, place: Place) -> None:
        operands = parts(node)
        operator = " ".join(text(token) for token in node.children if not token.is_named)
        is_bound = not _ORDERINGS.isdisjoint(operator.split())
        if len(operands) > 1 and (is_bound or operator in _COMPARISONS):
            # In Python's `low <= kind <= high`, both ends are compared with the middle.
            for operand, other in zip(operands, [operands[1], *operands], strict=False):
                names = (*self._names_of(other), *place.names)
                compared = Place(names, (), node, is_compared=True, is_bound=is_bound)
                self._walk(operand, compared._replace(local=place.local))
            return
        if operator in ("..", "..=", "|") and place.expression is None:
            place = place._replace(expression=node)
        found = [self._walk(operand, place) for operand in operands]
        is_list = any(unwrapped(operand).type in nodes.LISTS for operand in operands)
        if operator in _OPERATORS and not is_list and [len(terms) for terms in found] == [1, 1]:
            left, right = self._terms[-2:]
            # A string is judged whole, however many pieces it is added up from.
            start = left.operands if left.operator == operator == "+" else [left]
            operation = Term(line(node), place, operator=operator, operands=[*start, right])
            self._terms[-2:] = [operation]

    def _call(self, node: Node, place: Place) -> None:
        callee = unwrapped(child(node, "function") or parts(node)[0])
        given = child(node, "arguments")
        arguments = parts(given)
        if given and "argument" not in given.type:
            arguments = [given]  # a generator, or a tagged template
        name = path_of(callee)
        if name:
            self._use(name, callee, place)
            if name[-1] in ("Sprintf", "format", "concat") and self._format(arguments, place):
                return
        else:
            # In `[...].includes(event.kind)`, the argument says what the list holds.
            self._walk(callee, self._under(place, *_short(arguments)))
            name = tuple(_LAST_NAME.findall(text(callee)[-200:]))
            self._terms.append(Term(line(node), place, name=("self", *name)))
        within = self._under(place, ".".join(name), *self._names_of(callee)[1:])
        if not place.in_list:
            within = within._replace(expression=node)
        if name == ("range",) and len(arguments) == 2 and given:
            bounds = [self._operand(bound, place) for bound in parts(given)]
            self._terms.append(Term(line(node), place, operator="..", operands=bounds))
            return
        found = [
            self._walk(argument, within._replace(callee=name, argument=position))
            for position, argument in enumerate(arguments)
        ]
        self._body.groups.append([term for terms in found for term in terms])
        # A call such as `tag("v", "0")` has the items of a tag.
        if found and len(found[0]) == 1:
            for terms in found[1:]:
                for term in terms:
                    term.head = term.head or found[0][0]

    def _format(self, arguments: Sequence[Node | None], place: Place) -> bool:
        """Read a call such as `format!("{}/x", NAME)`. False if its first argument is no string."""
        first, *rest = arguments or [None]
        if first is None or first.type not in nodes.STRINGS:
            return False
        given = [self._operand(argument, place) for argument in rest if argument]
        pieces = []
        for position, piece in enumerate(_PLACEHOLDER.split(_unquoted(first))):
            if position % 2 == 0:
                pieces.append(Term(line(first), place, piece))
            elif piece:
                pieces.append(Term(line(first), place, name=(piece,)))
            elif given:
                pieces.append(given.pop(0))
        self._join(pieces + given, first, place)
        return True

    # Statements

    def _function(self, node: Node, place: Place) -> None:
        listed = child(node, "parameters")
        names = []
        for parameter in parts(listed) or node.children_by_field_name("parameter"):
            # In Go, several names may share one type.
            given = parameter.children_by_field_name("name")
            for name in [name for name in given if name.is_named] or [parameter]:
                names += [word for word in _NAME.findall(text(name)) if word != "mut"][:1]
        self._body.locals |= dict.fromkeys(names, "")
        if self._declaration.body in (node, node.parent):
            self._body.parameters = [name for name in names if name not in ("self", "cls")]
        for parameter in parts(listed):
            if child(parameter, "value") or child(parameter, "right"):
                self._assignment(parameter, place)
        self._walk(child(node, "body"), Place(place.names, place.keys, local=place.local))

    def _block(self, node: Node, place: Place) -> None:
        for statement in self._declaration.file.reader.non_test_children(node):
            is_docstring = statement.type == "expression_statement" and [
                part.type for part in parts(statement)
            ] == ["string"]
            if not is_docstring:
                self._body.groups.append(self._walk(statement, place))

    def _assignment(self, node: Node, place: Place) -> None:
        for target, value, key in nodes.assigned(node):
            name = text(target)
            is_local = name.isidentifier()
            if not is_local:
                self._walk(target, place)
            names = (*self._names_of(target), text(child(node, "type")))
            found = self._walk(value, Place(names, local=name if is_local else place.local))
            if not is_local:
                continue
            if key and found:
                found[0].name += key
            is_first = name not in self._body.locals
            self._body.locals[name] = text(value)
            self._aliases.pop(name, None)
            is_plain = value is not None and unwrapped(value).type in _PLAIN_VALUES
            if is_first and is_plain and len(found) == 1:
                self._aliases[name] = found[0]

    def _alteration(self, node: Node, place: Place) -> None:
        self._walk(child(node, "right"), Place(self._names_of(child(node, "left"))))

    def _switch(self, node: Node, place: Place) -> None:
        subject = child(node, "value") or child(node, "subject")
        names = self._names_of(subject and unwrapped(subject))
        waiting = Side([], "")  # the labels that fall through to the next case
        for part in parts(node):
            for case in parts(part) if part == child(node, "body") else [part]:
                if case.type not in nodes.CASES:
                    self._walk(case, place)
                    continue
                label, *body = parts(case) or [case.children[0]]
                at_label = Place((*names, *_short(body)), (), node, is_compared=True)
                found = self._side([label], at_label)
                waiting = Side(waiting.terms + found.terms, f"{waiting.text} {found.text}")
                if body:
                    right = self._side(body, self._under(place, *_short([label])))
                    self._body.arms.append(Arm(line(case), waiting, right))
                    waiting = Side([], "")

    def _conditional(self, node: Node, place: Place) -> None:
        condition = child(node, "condition")
        consequence = child(node, "consequence")
        at_condition = place._replace(names=(*place.names, *_short([consequence])))
        sides = {
            part: self._side([part], at_condition if part == condition else place)
            for part in parts(node)
        }
        if condition in sides and consequence in sides and "!" not in text(condition):
            self._body.arms.append(Arm(line(node), sides[condition], sides[consequence]))

    # Rust's macros, which tree-sitter leaves as bare tokens

    def _macro(self, node: Node, place: Place) -> None:
        name = path_of(child(node, "macro"))[-1:]
        tokens = parts(node)[-1]
        inside = text(tokens)[1:-1]
        if name == ("matches",):
            subject, _, pattern = inside.partition(",")
            source = f"match {subject} {{ {pattern.rstrip().removesuffix(',')} => true }};"
        elif name == ("vec",):
            source = f"[{inside}];"
        elif name == ("lazy_static",):
            source = inside.replace("static ref", "static")
        else:
            source = f"{''.join(name)}({inside});"
        root = parse("rust", source, first_line=line(tokens))
        self._walk(tokens if root.has_error else root, place)

    def _token_tree(self, node: Node, place: Place) -> None:
        """Read what is no Rust, such as the JSON in `json!`, as items between commas."""
        items: list[list[Node]] = [[]]
        for token in node.children[1:-1]:
            if token.type in (",", ";"):
                items.append([])
            elif "comment" not in token.type:
                items[-1].append(token)
        self._items([item for item in items if item], node, place)

    def _tokens(self, tokens: Sequence[Node], place: Place) -> Side:
        start = len(self._terms)
        name: Name = ()
        for token, following in zip(tokens, [*tokens[1:], None], strict=True):
            separator = following.type if following else ""
            if token.type in nodes.IDENTIFIERS:
                name += (text(token),)
                if separator not in ("::", "."):
                    self._use(name, token, place)
                    place = self._under(place, ".".join(name))
                    name = ()
            else:
                self._walk(token, place)
            if separator == ":":
                place = self._under(place, text(token).strip('"'))
        return Side(self._terms[start:], " ".join(map(text, tokens)))


def _unquoted(node: Node) -> str:
    """A string's text, with a line feed for each escaped separator."""
    quoted = _QUOTED.fullmatch(text(node))
    return _ESCAPE.sub("\n", quoted["body"]) if quoted else ""


def _short(side: Sequence[Node | None]) -> list[str]:
    """The source of one short expression or statement, which can serve as a name."""
    first = side[0] if side else None
    if first is None or first.end_byte - first.start_byte > _MAX_NAME_LENGTH:
        return []
    # What an arm does, such as `count += 1`, does not make its label a quantity.
    return [text(first)] if QUANTITY_WORDS.isdisjoint(words(text(first))) else []


def _is_literal(side: Side) -> bool:
    return len(side.terms) == 1 and side.terms[0].value is not None


def _first_literal(side: Side) -> Term:
    """The term that an item stands for, as in `"e".to_string()` or `String::from(NAME)`."""
    literals = [term for term in side.terms if term.value is not None]
    return literals[0] if literals else side.terms[-1]


_PLAIN_VALUES = nodes.NUMBERS | nodes.STRINGS | nodes.IDENTIFIERS | nodes.PATHS
_READERS: dict[str, Callable[[_BodyReader, Node, Place], None]] = {
    **dict.fromkeys(nodes.NUMBERS, _BodyReader._number),
    **dict.fromkeys(nodes.STRINGS, _BodyReader._string),
    **dict.fromkeys(nodes.IDENTIFIERS | nodes.PATHS, _BodyReader._name),
    **dict.fromkeys(nodes.SUBSCRIPTS, _BodyReader._subscript),
    **dict.fromkeys(nodes.LISTS, _BodyReader._list),
    **dict.fromkeys(nodes.PAIRS, _BodyReader._pair),
    **dict.fromkeys(nodes.BINARIES, _BodyReader._binary),
    **dict.fromkeys(nodes.CALLS, _BodyReader._call),
    **dict.fromkeys(nodes.FUNCTIONS, _BodyReader._function),
    **dict.fromkeys(nodes.BLOCKS, _BodyReader._block),
    **dict.fromkeys(nodes.ASSIGNMENTS, _BodyReader._assignment),
    **dict.fromkeys(nodes.SWITCHES, _BodyReader._switch),
    **dict.fromkeys(nodes.CONDITIONALS, _BodyReader._conditional),
    "augmented_assignment": _BodyReader._alteration,
    "augmented_assignment_expression": _BodyReader._alteration,
    "macro_invocation": _BodyReader._macro,
    "token_tree": _BodyReader._token_tree,
}
