"""The generated registries, compiled and run by each language's own tools, and then gated."""

import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support import PATIENCE, ROOT
from tools.trades import KINDS

from .support import gate, replace, report, write

pytestmark = pytest.mark.slow

FILES = ["rust/mobee_kinds.rs", "go/mobee_kinds.go"]
FILES += [f"typescript/mobee-kinds.{ending}" for ending in ("ts", "mjs")]
PRINTED = "3406 3405 maxplayer 3405 3406 3407"


def vendor(name):
    return shutil.copy(ROOT / "generated" / name, Path(name).name)


def tool(*command):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 0, done.stdout + done.stderr
    return " ".join(done.stdout.translate(str.maketrans("[],", "   ")).split())


def test_rust():
    vendor("rust/mobee_kinds.rs")
    source = """
        mod mobee_kinds;
        use mobee_kinds::{maxplayer_1 as m, mobee_0, mobee_0_legacy};
        fn main() {
            let (new, old) = (mobee_0::ACCEPT_KIND, mobee_0_legacy::ACCEPT_KIND);
            println!("{} {} {} {:?}", new, old, m::NAMESPACE, m::SELLER_DECISIONS_KINDS);
        }
        """
    tool("rustc", "--edition=2021", "--deny=warnings", write("main.rs", source))
    assert tool("./main") == PRINTED


def test_go():
    name = vendor("go/mobee_kinds.go")
    assert tool("gofmt", "-l", name) == ""
    # Linking a program would first build the runtime, so the compiler checks the value itself.
    source = "package mobeekinds\nvar _ = [1]int{}[Mobee0KindAccept-3406] + Mobee0TaggedKinds[0]"
    tool(
        "go", "tool", "compile", "-p", "mobeekinds", "-o", "kinds.o", write("use.go", source), name
    )
    assert Path("kinds.o").stat().st_size


SCRIPT = """
    import { MAXPLAYER_1 as M, MOBEE_0, MOBEE_0_LEGACY } from "./mobee-kinds@";
    console.log([MOBEE_0.KIND.ACCEPT, MOBEE_0_LEGACY.KIND.ACCEPT, M.NAMESPACE,
        ...M.SELLER_DECISIONS_KINDS].join(" "));
    """


def test_plain_javascript():
    vendor("typescript/mobee-kinds.mjs")
    assert tool("node", write("main.mjs", SCRIPT.replace("@", ".mjs"))) == PRINTED


def test_typescript():
    vendor("typescript/mobee-kinds.ts")
    typed = "const exact: 3406 = MOBEE_0.KIND.ACCEPT; M.TAGGED_KINDS.includes(Number(exact));"
    options = ["--strict", "--target", "es2020", "--module", "commonjs", "--skipLibCheck"]
    tool("tsc", *options, write("main.ts", SCRIPT.replace("@", "") + typed))
    assert tool("node", "main.js") == PRINTED


@pytest.mark.parametrize("name", FILES)
def test_each_passes_the_gate_for_every_profile_until_it_is_edited(name):
    name = vendor(name)
    for profile in KINDS:
        found = report(name, profile=profile)
        assert (found["findings"], len(found["registries"])) == ([], 1)
    replace(name, "3406", "3405")
    assert [finding["rule"] for finding in gate(name)] == ["registry.value", "registry.collision"]
    assert gate(name, profile="mobee-0-legacy") == []
