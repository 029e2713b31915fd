"""A stranger's text for a page or a spreadsheet, where it keeps its layout and its script.

`printable` is for a terminal, and spells out more: line breaks, tabs, and the joiners and spaces
that emoji and Persian are written with.
"""

import re

from .._text import printable

# A region's flag is a black flag followed by tag characters, which are invisible anywhere else.
_FLAG = "\U0001f3f4[\U000e0030-\U000e007a]{1,6}\U000e007f"
# Controls, what overrides the direction of text, and what can hide a message.
_UNSAFE = (
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2061-\u206f\ud800-\udfff\ufeff\ufff9-\ufffb"
    r"\ufffe\uffff\U000e0000-\U000e007f]"
)
_FLAG_OR_UNSAFE = re.compile(f"({_FLAG})|{_UNSAFE}")


def prose(text: str) -> str:
    """The text with LF for each line break, and with what is unsafe spelled out."""
    text = text.replace("\r\n", "\n")
    return _FLAG_OR_UNSAFE.sub(lambda match: match[1] or printable(match[0]), text)
