"""Names, in the spellings that the languages use."""

NOTICE = "Written by `make generate` from schemas/. Do not edit."


def snake(name: str) -> str:
    return name.replace("-", "_")


def kebab(name: str) -> str:
    """A field's name, or its dotted path, in the spelling of the model's own names."""
    return name.replace("_", "-").replace(".", "-")


def upper(name: str) -> str:
    return snake(name).upper()


def camel(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("-"))


def unique(wanted: str, taken: set[str], separator: str = "-") -> str:
    """The wanted name, with a number after it if it is taken. It is then added to `taken`."""
    name = wanted
    count = 1
    while name in taken:
        count += 1
        name = f"{wanted}{separator}{count}"
    taken.add(name)
    return name
