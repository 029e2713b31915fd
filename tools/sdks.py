"""The SDKs under sdk/. The tests in tests/sdk and the benchmark run once for each row here."""

import json
import re
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock

ROOT = Path(__file__).parents[1]
# A first build fetches and compiles the dependencies.
BUILD_SECONDS = 900


@dataclass(frozen=True)
class Sdk:
    """One language's SDK.

    `linters` are shell commands that run in its folder. `sources` are patterns for its hand-written
    files there, and `built` names what a build leaves beside them.
    """

    name: str
    programs: tuple[str, ...]
    linters: tuple[str, ...]
    sources: tuple[str, ...]
    built: tuple[str, ...]

    @property
    def folder(self) -> Path:
        return ROOT / "sdk" / self.name

    def missing_programs(self) -> list[str]:
        return [program for program in self.programs if not shutil.which(program)]

    def adapter(self, root: Path = ROOT) -> Path:
        """The conformance adapter in a checkout. It is built, so it starts at once."""
        path = root / "conformance" / "adapters" / self.name / "run"
        # Several test processes may ask at once, and one build must not disturb another.
        with FileLock(root / "build" / f"{self.name}.lock"):
            done = subprocess.run(
                [path], input="", capture_output=True, text=True, timeout=BUILD_SECONDS
            )
        if done.returncode != 0:
            raise RuntimeError(f"the {self.name} SDK does not build:\n{done.stdout}{done.stderr}")
        return path

    def baselines(self, command: str, document: object, *more: str) -> Any:
        """What the program in tools/bench/sdk/ prints, given a file that holds this document."""
        self.adapter()
        program = ROOT / "tools" / "bench" / "sdk" / self.name / "run"
        with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
            json.dump(document, file)
            file.flush()
            return json.loads(subprocess.check_output([program, command, file.name, *more]))


class _GoSdk(Sdk):
    def missing_programs(self) -> list[str]:
        """A Go that is older than the module asks for counts as missing, as Debian 12's does."""
        if missing := super().missing_programs():
            return missing
        [needed] = re.findall(r"^go (\S+)$", (self.folder / "go.mod").read_text(), re.MULTILINE)
        found = subprocess.check_output(["go", "env", "GOVERSION"], cwd=ROOT, text=True).strip()
        if _numbers(found) < _numbers(needed):
            return [f"go {needed} or later, and this is {found}"]
        return []


def _numbers(version: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"\d+", version)]


TYPESCRIPT = Sdk(
    name="typescript",
    programs=("node", "npm"),
    linters=("npm run --silent lint",),
    sources=("src/*.ts",),
    built=("node_modules", "dist"),
)
RUST = Sdk(
    name="rust",
    programs=("cargo", "cc"),
    linters=(
        "cargo fmt --check",
        "cargo clippy --quiet --all-targets --all-features -- --deny warnings",
        "cargo fmt --check --manifest-path ../../conformance/adapters/rust/Cargo.toml",
        "cargo clippy --quiet --manifest-path ../../conformance/adapters/rust/Cargo.toml"
        " -- --deny warnings",
        "cargo fmt --check --manifest-path ../../tools/bench/sdk/rust/Cargo.toml",
    ),
    sources=("src/*.rs",),
    built=("target", "Cargo.lock"),
)
GO = _GoSdk(
    name="go",
    programs=("go", "gofmt"),
    linters=(
        "gofmt -l . ../../conformance/adapters/go ../../tools/bench/sdk/go | diff /dev/null -",
        "go vet -tags mobeebench .",
        "go vet -C ../../conformance/adapters/go .",
        "go vet -C ../../tools/bench/sdk/go -tags mobeebench .",
    ),
    # The names of the generated files start with zz_.
    sources=("[!z]*.go",),
    built=("bin",),
)
SDKS = [TYPESCRIPT, RUST, GO]
