"""The checks of a project's code: the gated files, and those that are scanned."""

import os
import re
from collections.abc import Collection, Iterator, Sequence
from fnmatch import fnmatch
from pathlib import Path

from ..._findings import finding
from ..._schema.model import Profile, Wire
from ..._text import quote
from .. import git
from ..config import AllowEntry, GateConfig
from ..evolution.ids import change_id
from ..files import as_text, display_path, read_text
from ..findings import GateFinding, how_to_acknowledge, located
from ..registries.sources import LANGUAGES
from ..registries.sources.declarations import words
from .codebase import Codebase, Parsed
from .drift import History, Loss
from .mistakes import Mistake, arm_screen, kind_literals, slip_screen, slips, wrong_arms
from .outline import Declaration
from .selection import is_code_below
from .values import WireValues, shown

# Most code has no long number, and need not be walked.
_LONG_NUMBER = re.compile(r"[0-9][0-9_]{2}|0[xXoObB]")


class CodeCheck:
    """`gated` and `scanned` have the paths of files, as a report names them."""

    def __init__(
        self, wire: Wire, config: GateConfig, gated: Sequence[str], scanned: Sequence[str]
    ) -> None:
        self._wire = wire
        self._config = config
        self._gated = gated
        self._parsed = Parsed()
        # A project may speak several profiles, and need not say so. So the values of all count.
        self._values = WireValues(wire.profiles.values())
        self.paths = list(dict.fromkeys([*gated, *scanned]))
        self._texts = {path: read_text(Path(path)) for path in self.paths}
        self.code = Codebase(self._texts, self._values, self._parsed)
        self.used_exemptions: set[AllowEntry] = set()
        self.compared_files = 0

    def does_more_than_name_kinds(self, path: str) -> bool:
        """Whether a file has wire values to check, even if it has no registry."""
        return any(
            not declaration.is_constant
            or mention.via
            or mention.value in self._values.tag_names
            or mention.value in self._values.unique
            or mention.term.place.names[:1] == ("kinds",)
            for declaration in self.code.declarations(path)
            for mention in self.code.wire_mentions(declaration)
        )

    def kinds_in(self, path: str, name: str) -> Iterator[tuple[int, list[int]]]:
        """The line and the kinds of each declaration of this name. Its filters go first."""
        for declaration in self.code.declarations(path):
            if declaration.is_called(name):
                mentions = self.code.mentions(declaration)
                in_filters = [
                    mention
                    for mention in mentions
                    if any("kinds" in words(name) for name in mention.term.place.names[:3])
                ]
                numbers = [mention.value for mention in in_filters or mentions]
                kinds = [number for number in numbers if isinstance(number, int)]
                yield declaration.line, list(filter(self._values.could_be, kinds))

    # With no history

    def mistakes(self, profiles: Collection[Profile]) -> Iterator[GateFinding]:
        values = WireValues(profiles)
        may_have_wrong_arm = arm_screen(values)
        may_have_slip = slip_screen(values)
        for path in self.paths:
            is_gated = path in self._gated
            for declaration in self.code.declarations(path):
                found: list[Mistake] = []
                if may_have_wrong_arm(declaration.source):
                    found += wrong_arms(self.code, declaration, values, is_registry=is_gated)
                if is_gated and may_have_slip(declaration.source):
                    found += slips(self.code, declaration, values)
                for mistake in dict.fromkeys(found):
                    if not self._is_allowed(declaration, mistake, self._config.settings.allow):
                        yield located(mistake.finding, path, mistake.line)

    def strays(self, paths: Sequence[str], profiles: Collection[Profile]) -> Iterator[GateFinding]:
        values = WireValues(profiles)
        required = {kind for profile in profiles for kind in profile.required_kinds.values()}
        exemptions = (*self._config.settings.strays.allow, *self._config.settings.allow)
        for path in paths:
            for declaration in self.code.declarations(path):
                is_script = declaration.source.startswith("if __name__")
                if is_script or not _LONG_NUMBER.search(declaration.source):
                    continue
                for mistake, is_quantity in kind_literals(self.code, declaration, required, values):
                    # An exemption for a port is needless, but it is not stale.
                    if not self._is_allowed(declaration, mistake, exemptions) and not is_quantity:
                        yield located(mistake.finding, path, mistake.line)

    def _is_allowed(
        self, declaration: Declaration, mistake: Mistake, entries: Sequence[AllowEntry]
    ) -> bool:
        path = Path(declaration.file.path).absolute()
        matching = [
            entry
            for entry in entries
            if entry.line in (None, mistake.line)
            and (entry.declaration is None or declaration.is_called(entry.declaration))
            and any(map(path.is_relative_to, map(os.path.abspath, self._config.files(entry.path))))
        ]
        self.used_exemptions.update(matching)
        return bool(matching)

    # Against a git ref

    def drift(
        self, ref: str, starts: Sequence[Path], renumbered: Collection[tuple[str, str]]
    ) -> Iterator[GateFinding]:
        """What the gated files and those below `starts` have lost since a ref.

        `renumbered` has each value that the schemas themselves have changed, with its new value.
        """
        patterns = [
            display_path(self._config.path.parent / entry.path)
            for entry in self._config.settings.registry
        ]

        def is_compared(path: str) -> bool:
            # A registry that is gone matches its pattern, and is no longer among the gated files.
            was_gated = not os.path.exists(path) and any(fnmatch(path, glob) for glob in patterns)
            return path in self._gated or was_gated or is_code_below(path, starts)

        def is_read(path: str) -> bool:
            # A declaration may have moved to any file of the project, or be imported from one.
            is_source = Path(path).suffix.lower() in LANGUAGES
            return is_source and (is_code_below(path, [Path()]) or is_compared(path))

        before = {path: as_text(data) for path, data in git.files_at(ref, is_read).items()}
        today = [path for path in git.working_files() if is_read(path) and os.path.isfile(path)]
        after = {path: read_text(Path(path)) for path in today if path not in self._texts}
        old = Codebase(before, self._values, self._parsed)
        new = Codebase(after | self._texts, self._values, self._parsed)
        self.compared_files = sum(map(is_compared, {*old.texts, *new.texts}))
        for loss in History(old, new, is_compared).losses():
            if (shown(loss.value), shown(loss.replacement or "")) not in renumbered:
                yield self._drift_finding(loss, ref)

    def _drift_finding(self, loss: Loss, ref: str) -> GateFinding:
        declaration = loss.new or loss.old
        before = shown(loss.value)
        after = "none" if loss.replacement is None else shown(loss.replacement)
        if loss.new is None:
            what = f"is gone since {quote(ref)}, and with it {before}, {loss.meaning}"
        elif loss.replacement is None:
            what = f"has lost {before}, {loss.meaning}, since {quote(ref)}"
        else:
            what = f"has changed {loss.meaning} since {quote(ref)}, from {before} to {after}"
        problem = f"{declaration.label} {what}"
        path = declaration.file.path
        # The id must not depend on the folder in which the gate runs.
        facts = [Path(path).name, loss.value, loss.replacement]
        id_ = change_id(f"code/{'.'.join(declaration.name)}", facts)
        if reason := self._config.acknowledged().get(id_):
            found = finding("wire.acknowledged", problem, remedy=f"Acknowledged: {reason}")
        else:
            remedy = f"Put it back. {how_to_acknowledge(id_)}"
            found = finding("registry.drift", problem, remedy=remedy)
        return located(found, path, loss.line, change=id_, expected=before, actual=after)
