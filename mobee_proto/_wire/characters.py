"""Case and white space as the specification means them.

Python's own `lower` and `strip` take in more characters, and each language draws that line in
another place.
"""

import string

_WHITE_SPACE = (
    "\t\n\v\f\r \x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
    "\u2028\u2029\u202f\u205f\u3000"
)
_TO_LOWER_CASE = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)


def ascii_lower(text: str) -> str:
    """The text with the letters A to Z in lower case."""
    return text.translate(_TO_LOWER_CASE)


def trim(text: str) -> str:
    """The text without the white space at its ends."""
    return text.strip(_WHITE_SPACE)
