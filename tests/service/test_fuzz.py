import json
import subprocess
import sys
from pathlib import Path

from tests.support import MESSAGES, PATIENCE


def test_schemathesis_finds_nothing_and_reaches_the_decoders(url, tmp_path):
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{url}/openapi.json"]
    command += ["--checks=all", "--seed=1", "--max-examples=100", "--phases=coverage,fuzzing"]
    command += ["--generation-database=none", "--suppress-health-check=all"]
    command += ["--report=har", "--report-har-path=run.har", "--output-sanitize=false"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=5 * PATIENCE)
    assert done.returncode == 0, done.stdout.decode()[-6000:]
    entries = json.loads((tmp_path / "run.har").read_bytes())["log"]["entries"]
    rows = [
        json.loads(each["response"]["content"]["text"])
        for each in entries
        if "/v1/validate" in each["request"]["url"] and each["response"]["status"] == 200
    ]
    assert len({row["message"] for row in rows} & {name for _, name in MESSAGES}) >= 6
    # These lie behind a whole decoded message.
    assert {"creq.format", "receipt.cosignature"} <= {
        f["rule"] for r in rows for f in r["findings"]
    }
