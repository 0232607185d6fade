"""Each limit is refused by name within 1 GB of memory. The benchmark measures how quickly."""

import json
import subprocess
import sys

import pytest

from tests.spec.cases.oversized import OVERSIZED as CASES
from tests.spec.rosters.oversized import OVERSIZED as ROSTERS

resource = pytest.importorskip("resource", reason="this system cannot cap a process's memory")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on address space")
@pytest.mark.parametrize(
    ("command", "oversized"), [("run", CASES), ("import", ROSTERS)], ids=["run", "import"]
)
def test_every_oversized_file_is_refused_by_name(tmp_path, command, oversized):
    paths = [tmp_path / str(number) for number in range(len(oversized))]
    for path, (build, _) in zip(paths, oversized.values(), strict=True):
        content = build()
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    done = subprocess.run(
        [sys.executable, "-m", "turnorder_apps", command, "--json", *paths],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30)),
    )
    for path in paths:
        path.unlink()
    assert (done.returncode, done.stderr) == (2, b"")
    for line, (_, limit) in zip(done.stdout.splitlines(), oversized.values(), strict=True):
        assert limit in json.loads(line)["error"]
