"""Compares two states of the schemas, and shows what tells messages apart.

`schemas.py` loads each state into the model. The `compare*.py` modules walk two models side by
side, and yield a `Change` for each difference, which says who it breaks (EVO-1, EVO-2). A
difference that they cannot class counts as breaking. `check.py` turns the changes into findings.

A change may carry probes, which say what sort of event would show it. `examples.py` builds such
events, and one becomes the finding's witness only if jsonschema accepts it on exactly one side. So
the search for examples may miss a witness, but it cannot give a false one.
"""
