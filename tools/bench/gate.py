"""`gate` on ten registry files, one of them a large relay, and on a project with a history."""

import shutil
import subprocess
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
_SOURCE_FILES = 200
_SCRIPT = """
export function watch{0}(relay, state) {{
  const events = relay.list({{ kinds: [{1}, {2}], limit: state.limit }});
  state.seen += events.length;
  return events.filter((event) => event.tags.some((tag) => tag[0] === "e"));
}}
"""
_SUBSCRIBERS = {
    ".js": _SCRIPT,
    ".ts": _SCRIPT,
    ".py": """
def watch{0}(relay, state):
    events = relay.list(kinds=[{1}, {2}], limit=state.limit)
    state.seen += len(events)
    return [event for event in events if any(tag[0] == "e" for tag in event.tags)]

""",
    ".go": """
func watch{0}(relay *Relay, state *State) []Event {{
    events := relay.List(Filter{{Kinds: []int{{{1}, {2}}}, Limit: state.Limit}})
    state.Seen += len(events)
    return withTag(events, "e")
}}
""",
    ".rs": """
fn watch{0}(relay: &Relay, state: &mut State) -> Vec<Event> {{
    let events = relay.list(Filter::new().kinds([{1}, {2}]).limit(state.limit));
    state.seen += events.len();
    with_tag(events, "e")
}}
""",
}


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


def _project(folder: Path, edited_files: int) -> None:
    """Commits source files of about 100 lines in five languages, and then edits some."""
    kinds = PROFILES[DEFAULT_PROFILE].kinds
    folder.mkdir()
    paths = []
    for number in range(_SOURCE_FILES):
        suffix, function = list(_SUBSCRIBERS.items())[number % len(_SUBSCRIBERS)]
        functions = [
            function.format(f"{number}_{each}", kinds["award"], kinds["accept"])
            for each in range(15)
        ]
        paths.append(folder / f"part{number}{suffix}")
        paths[-1].write_text("".join(functions))
    author = ["-c", "user.name=bench", "-c", "user.email=bench@example.invalid"]
    for command in (["init"], ["add", "."], [*author, "commit", "--message", "Start"]):
        subprocess.run(["git", *command], cwd=folder, check=True, capture_output=True)
    for path in paths[:edited_files]:
        path.write_text(path.read_text().replace("watch", "follow", 1))


def figures(corpus: Path, large: Path, rounds: int) -> Iterator[Figure]:
    folder = corpus.with_name("registries")
    folder.mkdir()
    files = _registries(folder)
    few = corpus.with_name("few-edits")
    many = corpus.with_name("many-edits")
    _project(few, 20)
    _project(many, _SOURCE_FILES)
    against = [*COMMAND, "gate", "--against", "HEAD"]
    seconds = interleaved(
        {
            "few": lambda: run(against, few).seconds,
            "many": lambda: run(against, many).seconds,
            "gate": lambda: run([*COMMAND, "gate", *files], folder).seconds,
            "import": lambda: run([sys.executable, "-c", "import pynostr.event"]).seconds,
        },
        rounds * 3,
    )
    label = f"`gate` on {len(files)} registry files, the whole command"
    yield Figure(label, seconds["gate"], "s", at_most=0.75)
    yield Figure("That / the time to import `pynostr.event`", seconds["gate"] / seconds["import"])
    label = f"`gate --against` on {_SOURCE_FILES} source files"
    yield Figure(f"{label}, of which 20 have changed", seconds["few"], "s", at_most=1)
    yield Figure(f"{label}, all changed", seconds["many"], "s")
