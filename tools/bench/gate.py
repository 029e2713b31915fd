"""`gate` on ten registry files, one of them a large relay."""

import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from mobee_wire._registry import DEFAULT_PROFILE, PROFILES

from .measure import COMMAND, Figure, interleaved, run

_GENERATED = Path(__file__).parents[2] / "generated"
_FUNCTION = """
const KIND_CHAT_{0}: u32 = {0};
fn admit_{0}(event: &Event, state: &State) -> Result<(), Error> {{
    let tags = event.tags.iter().filter(|tag| tag.len() > {0}).count();
    if event.kind == KIND_CHAT_{0} && tags > state.limit {{
        return Err(Error::Refused(format!("too many tags: {{tags}}")));
    }}
    Ok(())
}}
"""


def _registries(folder: Path) -> list[str]:
    kinds = PROFILES[DEFAULT_PROFILE].kinds

    def each(form: str) -> str:
        return "".join(form.format(name.upper(), kind) for name, kind in kinds.items())

    texts = {
        "relay.rs": each("const KIND_MOBEE_{}: u32 = {};\n")
        + "".join(map(_FUNCTION.format, range(40_000, 40_900))),
        "kinds.rs": each("pub const JOB_{}_KIND: u16 = {};\n"),
        "kinds.js": each("export const {} = {};\n"),
        "kinds.py": each("KIND_{} = {}\n"),
        "kinds.toml": each("{} = {}\n"),
        "kinds.json": "{" + each('"{}": {},').rstrip(",") + "}",
    }
    for name, text in texts.items():
        (folder / name).write_text(text)
    return [*texts, *(shutil.copy(str(p), str(folder)) for p in _GENERATED.glob("*/mobee?kinds.*"))]


def figures(corpus: Path, large: Path, rounds: int) -> Iterator[Figure]:
    folder = corpus.with_name("registries")
    folder.mkdir()
    files = _registries(folder)
    seconds = interleaved(
        {
            "gate": lambda: run([*COMMAND, "gate", *files], folder).seconds,
            "import": lambda: run([sys.executable, "-c", "import pynostr.event"]).seconds,
        },
        rounds * 3,
    )
    label = f"`gate` on {len(files)} registry files, the whole command"
    yield Figure(label, seconds["gate"], "s", at_most=0.75)
    yield Figure("That / the time to import `pynostr.event`", seconds["gate"] / seconds["import"])
