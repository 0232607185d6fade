"""Each limit is refused by name within 1 GB of memory. The benchmark measures how quickly."""

import json
import subprocess
import sys

import pytest

from tests.spec.cases.oversized import OVERSIZED

resource = pytest.importorskip("resource", reason="this system cannot cap a process's memory")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on address space")
def test_every_oversized_case_is_refused_by_name(tmp_path):
    paths = [tmp_path / f"{number}.toml" for number in range(len(OVERSIZED))]
    for path, (build, _) in zip(paths, OVERSIZED.values(), strict=True):
        path.write_text(build(), encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "-m", "turnorder_apps", "run", "--json", *paths],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30)),
    )
    for path in paths:
        path.unlink()
    assert (done.returncode, done.stderr) == (2, b"")
    for line, (_, limit) in zip(done.stdout.splitlines(), OVERSIZED.values(), strict=True):
        assert limit in json.loads(line)["error"]
