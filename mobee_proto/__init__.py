"""Typed codecs and checks for the wire of the mobee market.

The names in `__all__` are public, and stable. `__init__.pyi` lists them. The modules `buyer`,
`conformance` and `trading` are public too, and everything else in this package is private.
"""

import lazy_loader as _lazy_loader

# Names load on first use: the command starts faster, and the generator can import this package
# while the generated one is missing or broken.
__getattr__, __dir__, __all__ = _lazy_loader.attach_stub(__name__, __file__)
