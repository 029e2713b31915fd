"""The generated message classes, for `__init__.pyi`, which can import only from this package."""

from mobee_wire import *  # noqa: F403
