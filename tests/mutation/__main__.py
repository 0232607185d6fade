"""Run mutmut on the two rules packages: `python -m tests.mutation FOLDER [WORKERS]`. See docs/mutation.md."""

import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from tests.mutation.workspace import lay_out, mutants, skip

A_TEST_FAILED = 1
"""The only exit code that counts as a kill. A timeout does not, since a busy machine can cause one."""
SURVIVED = 0
TARGET = 0.95


def mutmut(folder, *arguments):
    subprocess.run([sys.executable, "-m", "mutmut", *arguments], cwd=folder, check=True, stdout=sys.stderr)


def replayed(folder, names):
    command = [sys.executable, Path(__file__).with_name("replay.py")]
    options = {"input": "\n".join(sorted(names)), "encoding": "utf-8", "stdout": subprocess.PIPE}
    # The mutated spec must come before any installed one, and mutmut reads its settings from the folder.
    environment = os.environ | {"PYTHONPATH": str(folder.resolve() / "mutants"), "PYTHONUTF8": "1"}
    return subprocess.run(command, cwd=folder, env=environment, check=True, **options).stdout.strip()


def main():
    if len(sys.argv) not in (2, 3):
        raise SystemExit(__doc__)
    if find_spec("mutmut") is None:
        raise SystemExit('mutmut is missing. Install it with: pip install -e ".[mutation]"')
    folder, workers = Path(sys.argv[1]), [f"--max-children={count}" for count in sys.argv[2:]]
    if not folder.exists():
        lay_out(folder)
        # mutmut has no command that only writes the mutants, so ask it to try one of them.
        mutmut(folder, "run", *workers, "turnorder.gurps.contest.x_succeeds__mutmut_1")
    elif not (folder / "mutants").is_dir():
        raise SystemExit(f"{folder} holds no earlier run. Name a folder that does not exist yet.")

    wording = {each.name for each in mutants(folder) if each.is_wording}
    skip(folder, wording)
    mutmut(folder, "run", *workers)

    tried = [each for each in mutants(folder) if not each.is_wording]
    left = [each for each in tried if each.exit_code != A_TEST_FAILED]
    for each in left:
        print(each if each.exit_code == SURVIVED else f"{each}\n  (no verdict: exit code {each.exit_code})")
    killed = len(tried) - len(left)
    print(f"{len(tried) + len(wording)} mutants; {len(wording)} touch only an explanation or a message.")
    print(replayed(folder, wording))
    print(f"Of the other {len(tried)}, the tests kill {killed} ({killed / len(tried):.1%}).")
    raise SystemExit(killed / len(tried) < TARGET)


if __name__ == "__main__":
    main()
