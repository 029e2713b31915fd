"""Follows wire values through any code, whatever its declarations are called.

    outline.py       splits a file into declarations
    terms.py         finds the literals and the names in one declaration, and where each stands
    surroundings.py  says how each literal is used, from those around it
    values.py        says whether a literal that is used so is a wire value
    codebase.py      follows names, and so gives the values that a declaration mentions

Three checks stand on those: `drift.py` compares each declaration with its past, which
`successors.py` finds, `mistakes.py` finds what is wrong without any past, and `check.py` runs both.
"""
