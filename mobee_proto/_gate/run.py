"""One run of the gate: what was asked for, and all that it found."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from .._findings import finding
from .._output.base import Case
from .._resources import shipped
from .._schema.model import Profile, Wire
from .._text import either, quote
from .config import NAME, Config, Naming, Omission, Registry, several, shown
from .evolution.check import Comparison, distinguish, not_understood
from .evolution.pairs import Pair
from .evolution.schemas import MANIFESTS, Schemas
from .findings import CannotGate, GateFinding, placed
from .registries.recognise import EVERY, IDENTITIES, Vocabulary
from .registries.registry import Checked, Exemption, RegistryCheck
from .registries.sources import LANGUAGES
from .registries.sources.evaluate import Project
from .registries.strays import code_files, strays


@dataclass(frozen=True)
class Request:
    files: Sequence[str] = ()
    profile: str | None = None
    config: str | None = None
    against: str | None = None
    diff: tuple[str, str] | None = None
    strays: Sequence[str] = ()


@dataclass
class Report:
    cases: list[Case] = field(default_factory=list)
    registries: list[Checked] = field(default_factory=list)
    pairs: list[Pair] = field(default_factory=list)
    profiles: dict[str, Profile] = field(default_factory=dict)
    # What the schemas were compared with, as the two sides are called.
    compared: list[tuple[str, str, list[GateFinding]]] = field(default_factory=list)

    @property
    def findings(self) -> list[GateFinding]:
        return [f for case in self.cases for f in case.findings if isinstance(f, GateFinding)]

    def add(self, path: str, name: str, findings: Sequence[GateFinding]) -> None:
        self.cases.append(Case(path, None, name, list(findings)))


def _readable(path: Path) -> Path:
    if not path.is_file():
        raise CannotGate(f"{path}: {'this is a folder' if path.is_dir() else 'no such file'}")
    if path.suffix.lower() not in LANGUAGES:
        raise CannotGate(f"{path}: the gate reads only {either(LANGUAGES)} files")
    return path


class Gate:
    def __init__(self, request: Request) -> None:
        self._request, self._report = request, Report()
        self._config = Config.read(request.config)
        self._settings = self._config.settings
        given = self._settings.schemas
        folder = Path("schemas") if given is None else self._config.path.parent / given
        self._local = any(folder.glob(MANIFESTS))
        if not self._local and (given is not None or request.against is not None):
            raise CannotGate(f"there are no schemas to check: {folder}/{MANIFESTS} is missing")
        self._schemas = Schemas.read(folder if self._local else shipped("schemas"))

    def run(self) -> Report:
        request, schemas, report = self._request, self._schemas, self._report
        wanted = request.files or request.diff or request.strays or self._settings.strays.paths
        if not (wanted or self._settings.registry or self._local):
            raise CannotGate(f"nothing to check: name a FILE, or list the registries in {NAME}")
        if schemas.fault:
            report.add(shown(schemas.folder), "schemas", [not_understood(schemas, schemas.fault)])
        if request.against is not None:
            self._against(request.against)
        if wire := schemas.wire:
            self._profile(request.profile or self._settings.profile)
            report.profiles.clear()
            if request.diff:
                self._diff(*request.diff)
            if request.files or request.strays or not request.diff:
                self._registries(wire)
                self._strays()
            self._distinguish(wire)
        return report

    def _profile(self, name: str | None) -> Profile:
        profiles = self._schemas.wire.profiles if self._schemas.wire else {}
        name = next(iter(profiles)) if name is None else name
        if name not in profiles:
            raise CannotGate(f"there is no profile {quote(name)}: choose {either(profiles)}")
        return self._report.profiles.setdefault(name, profiles[name])

    def _compared(self, old: str, new: str, findings: list[GateFinding]) -> None:
        self._report.compared.append((old, new, findings))
        self._report.add(shown(self._schemas.folder), f"{new} against {old}", findings)

    def _against(self, ref: str) -> None:
        schemas = self._schemas
        if old := Schemas.at(ref, schemas.folder):
            findings = list(Comparison(old, schemas, self._config.acknowledged()).revisions())
        else:
            new = finding("wire.additive", f"{quote(ref)} has no schemas, so all of these are new")
            findings = [placed(new, *schemas.place("event.json"))]
        self._compared(ref, f"{shown(schemas.folder)}/", findings)

    def _diff(self, old: str, new: str) -> None:
        comparison = Comparison(self._schemas, self._schemas, self._config.acknowledged())
        found = comparison.profiles(f"{old}..{new}", self._profile(old), self._profile(new))
        self._compared(old, new, list(found))

    def _distinguish(self, wire: Wire) -> None:
        """A project answers for all of its own schemas, and for the shipped ones that it uses."""
        report = self._report
        if self._local and (self._request.against is not None or not self._request.diff):
            report.profiles |= wire.profiles
        for profile in report.profiles.values():
            pairs, findings = distinguish(self._schemas, profile, self._config.acknowledged())
            report.pairs += pairs
            report.add(shown(self._schemas.folder), f"the messages of {profile.name}", findings)

    def _entries(self) -> dict[str, list[Registry]]:
        """The configuration's entries for each file that it names."""
        entries: dict[str, list[Registry]] = {}
        for entry in self._settings.registry:
            files = self._config.files(entry.path)
            if not files and not self._request.files:
                raise CannotGate(f"{self._config.path}: no file matches {quote(entry.path)}")
            for path in files:
                entries.setdefault(shown(path), []).append(entry)
        return entries

    def _registries(self, wire: Wire) -> None:
        entries, project, request = self._entries(), Project(), self._request
        used: dict[Registry, set[Exemption]] = {}
        for name in dict.fromkeys(request.files or entries):
            own = entries.get(shown(name), [])
            listed = dict.fromkeys(each for entry in own for each in several(entry.profile))
            # On the command line, a profile is for the files there, and a default for the rest.
            chosen = request.profile or self._settings.profile
            for profile in (
                [chosen] if (request.files and request.profile) or not listed else listed
            ):
                vocabulary = Vocabulary(wire, self._profile(profile))
                self._check_words(own, wire, vocabulary)
                try:
                    checked = RegistryCheck(project, vocabulary, _readable(Path(name)), own).run()
                except RecursionError:
                    raise CannotGate(f"{name}: its declarations nest too deeply") from None
                self._report.registries.append(checked)
                self._report.add(checked.path, f"registry for {checked.profile}", checked.findings)
                for entry in own:
                    used.setdefault(entry, set()).update(checked.used)
        if stale := list(self._stale(used)):
            self._report.add(shown(self._config.path), "exemptions", stale)

    def _check_words(self, entries: list[Registry], wire: Wire, vocabulary: Vocabulary) -> None:
        lists = {name: None for each in wire.profiles.values() for name in each.subscriptions}
        messages = sorted([*vocabulary.messages, *vocabulary.optional])
        meanings = [*messages, *IDENTITIES, *lists, EVERY]
        given = [(each.means, meanings) for entry in entries for each in entry.name]
        given += [(each.message, messages) for entry in entries for each in entry.omit]
        for word, choices in given:
            if word not in choices:
                problem = f"{quote(word)} means nothing here: choose {either(choices)}"
                raise CannotGate(f"{self._config.path}:{self._config.line(word)}: {problem}")

    def _stale(self, used: dict[Registry, set[Exemption]]) -> Iterator[GateFinding]:
        checked = {shown(each.path) for each in self._report.registries}
        for entry, needed in used.items():
            # An entry for many files is needed if any of them needs it.
            if not {shown(path) for path in self._config.files(entry.path)} <= checked:
                continue
            exemptions: list[Exemption] = [*entry.name, *entry.omit, *entry.ignore]
            for each in exemptions:
                if each in needed:
                    continue
                if isinstance(each, Omission):
                    word = each.message
                    problem = f"{each.list or entry.path} does not leave out the {word}"
                else:
                    word = each.constant
                    what = "" if isinstance(each, Naming) else " that the gate would check"
                    problem = f"{entry.path} has no constant {word}{what}"
                yield self._stale_at(problem, entry.path, word)

    def _stale_at(self, problem: str, *values: str) -> GateFinding:
        found = finding("gate.stale", f"This exemption no longer applies: {problem}")
        return placed(found, shown(self._config.path), self._config.line(*values))

    def _strays(self) -> None:
        config, option = self._config, self._settings.strays
        starts = [Path(each) for each in self._request.strays]
        # Files on the command line stand in for all that the configuration lists.
        patterns = () if self._request.files else option.paths
        for pattern in patterns:
            starts += config.files(pattern) or [config.path.parent / pattern]
        if not starts:
            return
        profiles = [self._profile(each.profile) for each in self._report.registries]
        profiles = profiles or [self._profile(self._request.profile or self._settings.profile)]
        required = [entry for each in profiles for entry in reversed(each.required_kinds.items())]
        kinds = {kind: name for name, kind in required}
        registries = {*self._entries(), *map(shown, self._request.files)}
        files = {shown(path): path for start in starts for path in code_files(start)}
        found = [
            f for n, p in files.items() if n not in registries for f in strays(_readable(p), kinds)
        ]
        excused: set[GateFinding] = set()
        for allowed in option.allow:
            roots = [os.path.abspath(path) for path in config.files(allowed.path)]
            own = [
                f for f in found if any(map(Path(f.path or "").absolute().is_relative_to, roots))
            ]
            excused.update(own)
            if not own and patterns:
                found.append(self._stale_at(f"{allowed.path} has no stray kind", allowed.path))
        self._report.add(shown(starts[0]), "stray kinds", [f for f in found if f not in excused])
