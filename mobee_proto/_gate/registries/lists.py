"""Checks that each of a registry's lists holds the kinds that it should (PRO-7)."""

import re
from collections.abc import Mapping

from ..._schema.model import Profile
from ..._text import either, quote
from .candidates import Recognised
from .result import Cell, RegistryResult
from .sources.declarations import Binding, Unknown, words
from .vocabulary import Vocabulary

_BARE_NAME = re.compile(r"\w[\w.]*")


class ListCheck:
    """The checks of one file's lists.

    `accounted_for` has the message of each constant that is reported as wrong, or that the user
    vouches for. What stems from such a constant is not reported again in each list.
    """

    def __init__(
        self, vocabulary: Vocabulary, result: RegistryResult, accounted_for: Mapping[Binding, str]
    ) -> None:
        self._vocabulary = vocabulary
        self._profile = vocabulary.profile
        self._result = result
        self._accounted_for = accounted_for

    def run(self, lists: list[Recognised]) -> None:
        # A loosely named list that goes into a subscription is only one of its parts.
        subscriptions = [known for known in lists if known.certain]
        parts = {part for whole in subscriptions for part in _parts_of(whole)}
        lists = [known for known in lists if known.certain or known.constant.binding not in parts]
        missing = {known.constant: self._missing(known) for known in lists}
        missing_from: dict[Binding, set[str]] = {}  # One binding may be a list under several names.
        for constant, messages in missing.items():
            missing_from.setdefault(constant.binding, set()).update(messages)
        for known in lists:
            reported_for_parts = {
                message for part in _parts_of(known) for message in missing_from.get(part, ())
            }
            self._check(known, missing[known.constant], reported_for_parts)

    def is_complete(self, known: Recognised) -> bool:
        wanted = {self._profile.kinds[message] for message in self._wanted(known)}
        return not self._unknown_items(known) and wanted <= _kinds_in(known, self._profile)

    def _wanted(self, known: Recognised) -> list[str]:
        return self._vocabulary.lists.get(known.means, [])

    def _unknown_items(self, known: Recognised) -> list[Unknown]:
        return [
            item.data
            for item in known.value.items
            if isinstance(item.data, Unknown)
            and not any(binding in self._accounted_for for binding in item.uses)
        ]

    def _missing(self, known: Recognised) -> list[str]:
        """The messages that a list lacks, and for which nothing else accounts."""
        held = _kinds_in(known, self._profile)
        accounted_for = {self._accounted_for.get(binding) for binding in known.value.uses}
        return [
            message
            for message in self._wanted(known)
            if self._profile.kinds[message] not in held
            and message not in accounted_for
            and not self._result.excuse_omission(message, known.constant)
        ]

    def _check(self, known: Recognised, missing: list[str], reported_for_parts: set[str]) -> None:
        lacking = ", ".join(map(str, sorted({self._profile.kinds[name] for name in missing})))
        unknown = [item for item in self._unknown_items(known) if _may_hide(item, known, missing)]
        if unknown and (missing or known.certain):
            self._result.report(
                "registry.unresolved",
                known.constant,
                f"The content of {known.constant.label} cannot be worked out",
                expected=lacking or "numbers",
                actual=quote(unknown[0].text),
                severity="error" if missing else "warning",
            )
        else:
            self._report_missing(
                known, [name for name in missing if name not in reported_for_parts]
            )

        row = f"{known.means} list"
        if missing:
            self._result.cells[row] = Cell("?" if unknown else f"lacks {lacking}", right=False)
        else:
            self._result.cells.setdefault(row, Cell("complete"))

    def _report_missing(self, known: Recognised, missing: list[str]) -> None:
        """Report each missing kind once, although several messages may share it."""
        kinds = self._profile.kinds
        for kind in sorted({kinds[message] for message in missing}):
            messages = either(message for message in missing if kinds[message] == kind)
            self._result.report(
                "registry.subscription",
                known.constant,
                f"{known.constant.label} leaves out the {messages} of {self._profile.name}",
                expected=str(kind),
                actual=quote(sorted(_kinds_in(known, self._profile))),
            )


def _parts_of(whole: Recognised) -> frozenset[Binding]:
    """The other constants from which a list is put together."""
    return whole.value.uses - {whole.constant.binding}


def _kinds_in(known: Recognised, profile: Profile) -> set[int]:
    """The kinds that a list holds, as numbers or by their messages' names."""
    kinds_by_name = profile.borrowed | profile.kinds
    kinds = set()
    for item in known.value.items:
        if isinstance(item.data, int):
            kinds.add(item.data)
        elif isinstance(item.data, str) and item.data in kinds_by_name:
            kinds.add(kinds_by_name[item.data])
    return kinds


def _may_hide(item: Unknown, known: Recognised, missing: list[str]) -> bool:
    """Whether a part of a list that cannot be worked out may hold what the list seems to lack."""
    if isinstance(known.value.data, tuple) and _BARE_NAME.fullmatch(item.text):
        # A bare name from another crate or package is one kind at most, and says which.
        return any(word in missing for word in words(item.text))
    return True
