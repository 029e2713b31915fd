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
    """Writes the registry files into the folder, and returns their paths."""
    kinds = PROFILES[DEFAULT_PROFILE].kinds

    def declarations(form: str, separator: str = "") -> str:
        return separator.join(form.format(name.upper(), kind) for name, kind in kinds.items())

    other_code = "".join(_FUNCTION.format(kind) for kind in range(40_000, 40_900))
    texts = {
        "relay.rs": declarations("const KIND_MOBEE_{}: u32 = {};\n") + other_code,
        "kinds.rs": declarations("pub const JOB_{}_KIND: u16 = {};\n"),
        "kinds.js": declarations("export const {} = {};\n"),
        "kinds.py": declarations("KIND_{} = {}\n"),
        "kinds.toml": declarations("{} = {}\n"),
        "kinds.json": "{" + declarations('"{}": {}', separator=",") + "}",
    }
    for name, text in texts.items():
        (folder / name).write_text(text)
    paths = list(texts)
    for generated in _GENERATED.glob("*/mobee?kinds.*"):
        paths.append(shutil.copy(str(generated), str(folder)))
    return paths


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
