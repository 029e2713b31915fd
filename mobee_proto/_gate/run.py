"""One run of the gate: what was asked for, and all that it found."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from .._findings import finding
from .._output.base import ReportCase
from .._resources import shipped
from .._schema.model import Profile, Wire
from .._text import count, either, quote
from .code.check import CodeCheck
from .code.inventory import Inventory, take_inventory
from .code.selection import code_files
from .code.values import WireValues
from .config import CONFIG_NAME, Exemption, GateConfig, NameEntry, OmitEntry, RegistryEntry
from .evolution.check import SchemaComparison, distinguish, not_understood
from .evolution.pairs import MessagePair
from .evolution.schemas import MANIFESTS, Schemas
from .files import display_path
from .findings import CannotGate, GateFinding, located
from .registries.registry import RegistryCheck
from .registries.result import RegistryResult
from .registries.sources import LANGUAGES
from .registries.sources.budget import OverBudget
from .registries.sources.evaluate import Project
from .registries.vocabulary import ALL_MESSAGES, IDENTITIES, Vocabulary

_TOO_MUCH_REMEDY = "Write the kinds as plain numbers, in a file of their own"


@dataclass(frozen=True)
class GateRequest:
    """The command's arguments."""

    files: Sequence[str] = ()
    profile: str | None = None
    config: str | None = None
    against: str | None = None
    diff: tuple[str, str] | None = None
    literal_paths: Sequence[str] = ()  # from `--strays`
    scan_paths: Sequence[str] = ()
    list_checked: bool = False


class ComparisonResult(NamedTuple):
    """The findings of `--against` or of `--diff`, with what the report calls the two sides."""

    old: str
    new: str
    findings: list[GateFinding]


@dataclass
class GateReport:
    """All that a run found. `cases` holds every finding, and the rest is for the summaries."""

    cases: list[ReportCase] = field(default_factory=list)
    registries: list[RegistryResult] = field(default_factory=list)
    pairs: list[MessagePair] = field(default_factory=list)
    profiles: dict[str, Profile] = field(default_factory=dict)  # those that the run used
    comparisons: list[ComparisonResult] = field(default_factory=list)
    schemas_understood: bool = True
    inventory: Inventory | None = None

    @property
    def findings(self) -> list[GateFinding]:
        return [
            found
            for case in self.cases
            for found in case.findings
            if isinstance(found, GateFinding)
        ]

    def add_case(self, path: str, name: str, findings: Sequence[GateFinding]) -> None:
        self.cases.append(ReportCase(path, None, name, list(findings)))


class Gate:
    """Runs the checks that a request and the configuration ask for. It raises `CannotGate`."""

    def __init__(self, request: GateRequest) -> None:
        self._request = request
        self._report = GateReport()
        self._config = GateConfig.read(request.config)
        self._settings = self._config.settings
        self._default_profile = request.profile or self._settings.profile

        configured = self._settings.schemas
        folder = Path("schemas") if configured is None else self._config.path.parent / configured
        self._has_own_schemas = any(folder.glob(MANIFESTS))
        if not self._has_own_schemas:
            if configured is not None:
                raise CannotGate(f"there are no schemas to check: {folder}/{MANIFESTS} is missing")
            folder = shipped("schemas")
        self._schemas = Schemas.read(folder)
        self._schemas_path = display_path(folder)

    def run(self) -> GateReport:
        request = self._request
        settings = self._settings
        named = request.files or request.literal_paths or request.scan_paths
        wants_code = request.against is not None or request.list_checked
        configured = settings.registry or settings.strays.paths or settings.scan.paths
        if not (named or wants_code or request.diff or configured or self._has_own_schemas):
            raise CannotGate(
                f"nothing to check: name a FILE, or list the registries in {CONFIG_NAME}"
            )
        self._report.schemas_understood = self._schemas.wire is not None
        if unknown := self._schemas.unknown:
            reasons = self._config.acknowledged()
            found = [not_understood(self._schemas, part, reasons) for part in unknown]
            self._report.add_case(self._schemas_path, "schemas", found)
        if request.against is not None and self._has_own_schemas:
            self._compare_with_ref(request.against)
        wire = self._schemas.wire
        if wire is None:
            return self._report
        # An unknown profile is an error even where no check would use it.
        _find_profile(wire, self._default_profile)
        if request.diff:
            self._compare_profiles(wire, *request.diff)
        if named or wants_code or not request.diff:
            self._check_files(wire)
        self._check_pairs(wire)
        return self._report

    def _use_profile(self, wire: Wire, name: str | None) -> Profile:
        """Find a profile, and note in the report that it was used."""
        profile = _find_profile(wire, name)
        self._report.profiles[profile.name] = profile
        return profile

    # The schemas

    def _compare_with_ref(self, ref: str) -> None:
        if old := Schemas.at(ref, self._schemas.folder):
            comparison = SchemaComparison(old, self._schemas, self._config.acknowledged())
            findings = list(comparison.revisions())
        else:
            note = finding("wire.additive", f"{quote(ref)} has no schemas, so all of these are new")
            findings = [located(note, *self._schemas.locate("event.json"))]
        self._add_comparison(ref, f"{self._schemas_path}/", findings)

    def _compare_profiles(self, wire: Wire, old: str, new: str) -> None:
        comparison = SchemaComparison(self._schemas, self._schemas, self._config.acknowledged())
        findings = comparison.profiles(
            f"{old}..{new}", self._use_profile(wire, old), self._use_profile(wire, new)
        )
        self._add_comparison(old, new, list(findings))

    def _add_comparison(self, old: str, new: str, findings: list[GateFinding]) -> None:
        self._report.comparisons.append(ComparisonResult(old, new, findings))
        self._report.add_case(self._schemas_path, f"{new} against {old}", findings)

    def _check_pairs(self, wire: Wire) -> None:
        # A project answers for all of its own profiles, and for the shipped ones that it uses.
        only_diff = self._request.diff and self._request.against is None
        if self._has_own_schemas and not only_diff:
            self._report.profiles |= wire.profiles
        for profile in self._report.profiles.values():
            pairs, findings = distinguish(self._schemas, profile, self._config.acknowledged())
            self._report.pairs += pairs
            self._report.add_case(self._schemas_path, f"the messages of {profile.name}", findings)

    # The registries

    def _entries_by_file(self) -> dict[str, list[RegistryEntry]]:
        """The configuration's entries for each file that it names."""
        entries: dict[str, list[RegistryEntry]] = {}
        for entry in self._settings.registry:
            files = self._config.files(entry.path)
            if not files and not self._request.files:
                raise CannotGate(f"{self._config.path}: no file matches {quote(entry.path)}")
            for path in files:
                entries.setdefault(display_path(path), []).append(entry)
        return entries

    def _check_registries(
        self, wire: Wire, entries_by_file: dict[str, list[RegistryEntry]], code: CodeCheck
    ) -> None:
        project = Project()
        used: dict[RegistryEntry, set[Exemption]] = {}
        for file in dict.fromkeys(self._request.files or entries_by_file):
            entries = entries_by_file.get(display_path(file), [])
            exemptions = [exemption for entry in entries for exemption in entry.exemptions]
            for profile in self._profiles_for(entries):
                vocabulary = Vocabulary(wire, self._use_profile(wire, profile))
                self._check_meanings(entries, wire, vocabulary)
                try:
                    project.budget.renew()
                    result = RegistryCheck(project, vocabulary, Path(file), exemptions, code).run()
                except RecursionError:
                    problem = "its declarations nest too deeply, or lead through too many names"
                    raise CannotGate(f"{file}: {problem}. {_TOO_MUCH_REMEDY}") from None
                except OverBudget as error:
                    raise CannotGate(f"{file}: {error}. {_TOO_MUCH_REMEDY}") from None
                self._report.registries.append(result)
                self._report.add_case(
                    result.path, f"registry for {result.profile}", result.findings
                )
                for entry in entries:
                    used.setdefault(entry, set()).update(result.used_exemptions)
        if stale := list(self._stale_exemptions(used)):
            self._report.add_case(display_path(self._config.path), "exemptions", stale)

    def _profiles_for(self, entries: list[RegistryEntry]) -> Sequence[str | None]:
        """The profiles to check a file against.

        `--profile` holds for the files on the command line. For others it is only the default.
        """
        if self._request.files and self._request.profile:
            return [self._request.profile]
        listed = list(dict.fromkeys(name for entry in entries for name in entry.profiles))
        return listed or [self._default_profile]

    def _check_meanings(
        self, entries: list[RegistryEntry], wire: Wire, vocabulary: Vocabulary
    ) -> None:
        """Stop at a `means` or a `message` in the configuration that the schemas do not know."""
        subscriptions = [
            name for profile in wire.profiles.values() for name in profile.subscriptions
        ]
        messages = sorted([*vocabulary.messages, *vocabulary.optional_kinds])
        meanings = [*messages, *IDENTITIES, *dict.fromkeys(subscriptions), ALL_MESSAGES]
        given = [(naming.means, meanings) for entry in entries for naming in entry.name]
        given += [(omission.message, messages) for entry in entries for omission in entry.omit]
        for word, choices in given:
            if word not in choices:
                problem = f"{quote(word)} means nothing here: choose {either(choices)}"
                raise CannotGate(f"{self._config.path}:{self._config.line(word)}: {problem}")

    def _stale_exemptions(self, used: dict[RegistryEntry, set[Exemption]]) -> Iterator[GateFinding]:
        """A finding for each exemption that no file needed (EVO-10)."""
        checked = {display_path(result.path) for result in self._report.registries}
        for entry, needed in used.items():
            # An entry for many files is needed if any of them needs it, so all must be checked.
            if not {display_path(path) for path in self._config.files(entry.path)} <= checked:
                continue
            for exemption in entry.exemptions:
                if exemption in needed:
                    continue
                if isinstance(exemption, OmitEntry):
                    word = exemption.message
                    problem = f"{exemption.list or entry.path} does not leave out the {word}"
                elif isinstance(exemption, NameEntry):
                    word = exemption.constant
                    problem = f"{entry.path} has no constant {word}"
                else:
                    word = exemption.constant
                    problem = f"{entry.path} has no constant {word} that the gate would check"
                yield self._stale(problem, entry.path, word)

    def _stale(self, problem: str, *values: str) -> GateFinding:
        """A finding at the line of the configuration to which these values lead."""
        found = finding("gate.stale", f"This exemption no longer applies: {problem}")
        return located(found, display_path(self._config.path), self._config.line(*values))

    # All the code

    def _check_files(self, wire: Wire) -> None:
        request = self._request
        entries_by_file = self._entries_by_file()
        gated = [display_path(_readable(Path(file))) for file in request.files or entries_by_file]
        stray_starts = self._starts(request.literal_paths, self._settings.strays.paths)
        starts = stray_starts + self._starts(request.scan_paths, self._settings.scan.paths)
        # Where nothing says what to scan, the whole project is compared with its past.
        whole_project = [] if starts or request.files else [Path()]
        scanned = _files_below(starts + whole_project if request.list_checked else starts)
        code = CodeCheck(wire, self._config, gated, scanned)

        self._check_registries(wire, entries_by_file, code)
        names: list[str | None] = [result.profile for result in self._report.registries]
        if not (names or starts or request.list_checked or request.against is not None):
            return
        profiles = [self._use_profile(wire, name) for name in names or [self._default_profile]]
        self._check_mistakes(code, profiles)
        if stray_starts:
            registries = {*gated, *entries_by_file}
            paths = [path for path in _files_below(stray_starts) if path not in registries]
            strays = list(dict.fromkeys(code.strays(paths, profiles)))
            self._report.add_case(display_path(stray_starts[0]), "stray kinds", strays)
        self._check_allowances(code)
        if request.against is not None:
            self._check_drift(code, request.against, starts + whole_project)
        if request.list_checked:
            self._report.inventory = self._inventory(code, profiles)

    def _starts(self, given: Sequence[str], configured: Sequence[str]) -> list[Path]:
        """The files and folders to scan. Files on the command line stand in for the configured."""
        starts = [Path(path) for path in given]
        for pattern in () if self._request.files else configured:
            starts += self._config.files(pattern) or [self._config.path.parent / pattern]
        return starts

    def _check_mistakes(self, code: CodeCheck, profiles: list[Profile]) -> None:
        # A wrong constant is reported once, and not again by a check that also sees it.
        reported = {
            (display_path(found.path or ""), found.line)
            for found in self._report.findings
            if found.rule == "registry.value"
        }
        found = [
            mistake
            for mistake in code.mistakes(profiles)
            if (mistake.path, mistake.line) not in reported
        ]
        if found:
            self._report.add_case(".", "arms and strings", found)

    def _check_allowances(self, code: CodeCheck) -> None:
        """Report each `allow` that nothing needed, if all that it could excuse was checked."""
        entries = list(self._settings.allow)
        if self._settings.strays.paths:
            entries += self._settings.strays.allow
        stale = [
            self._stale(f"{entry.path} has nothing for it to allow", entry.path)
            for entry in entries
            if entry not in code.used_exemptions
        ]
        if stale and not self._request.files:
            self._report.add_case(display_path(self._config.path), "allowances", stale)

    def _check_drift(self, code: CodeCheck, ref: str, starts: list[Path]) -> None:
        # Code that follows a change of the schemas needs no acknowledgement of its own.
        renumbered = {
            (found.expected, found.actual)
            for comparison in self._report.comparisons
            if comparison.old == ref
            for found in comparison.findings
            if found.expected and found.actual
        }
        if not (self._has_own_schemas or code.paths or any(code_files(Path()))):
            raise CannotGate("nothing to check: there are no schemas here, and no source files")
        findings = list(code.drift(ref, starts, renumbered))
        name = f"The code in {count(code.compared_files, 'file')}"
        self._report.comparisons.append(ComparisonResult(ref, name, findings))
        self._report.add_case(".", f"code against {ref}", findings)

    def _inventory(self, code: CodeCheck, profiles: list[Profile]) -> Inventory:
        roles: dict[tuple[str, int], list[tuple[str, str]]] = {}
        for result in self._report.registries:
            for constant, role in result.roles.items():
                place = display_path(constant.module.path), constant.binding.line
                roles.setdefault(place, []).append((constant.name[-1], role))
        ref = self._request.against
        past = "its past, with --against" if ref is None else f"its past at {ref}"
        return take_inventory(code.code, code.paths, WireValues(profiles), roles, past)


def _files_below(starts: list[Path]) -> list[str]:
    found = [display_path(_readable(path)) for start in starts for path in code_files(start)]
    return list(dict.fromkeys(found))


def _find_profile(wire: Wire, name: str | None) -> Profile:
    """The profile with this name, or the default one."""
    if name is None:
        return next(iter(wire.profiles.values()))
    if name not in wire.profiles:
        raise CannotGate(f"there is no profile {quote(name)}: choose {either(wire.profiles)}")
    return wire.profiles[name]


def _readable(path: Path) -> Path:
    """The same path, if it is a file in a language that the gate reads."""
    if path.is_dir():
        raise CannotGate(f"{path}: this is a folder")
    if not path.is_file():
        raise CannotGate(f"{path}: no such file")
    if path.suffix.lower() not in LANGUAGES:
        raise CannotGate(f"{path}: the gate reads only {either(LANGUAGES)} files")
    return path
