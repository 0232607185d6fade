"""Run mutmut on the deciding code: `python -m tests.mutation FOLDER [WORKERS]`. See docs/mutation.md."""

import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from tests.mutation.workspace import lay_out, mutants, skip

A_TEST_FAILED = 1
"""The only exit code that counts as a kill. A timeout does not, since a busy machine can cause one."""
SURVIVED = 0
TARGET = 0.98


def mutmut(folder, *arguments):
    subprocess.run([sys.executable, "-m", "mutmut", *arguments], cwd=folder, check=True, stdout=sys.stderr)


def main():
    if len(sys.argv) not in (2, 3):
        raise SystemExit(__doc__)
    if find_spec("mutmut") is None:
        raise SystemExit('mutmut is missing. Install it with: pip install -e ".[mutation]"')
    folder, workers = Path(sys.argv[1]), [f"--max-children={count}" for count in sys.argv[2:]]
    if folder.exists():
        raise SystemExit(f"{folder} is there already. Name a folder that does not exist yet.")
    lay_out(folder)
    # mutmut has no command that only writes the mutants, so ask it to try one of them.
    mutmut(folder, "run", *workers, "turnorder.gurps.contest.x_succeeds__mutmut_1")

    texts = {each.name for each in mutants(folder) if each.is_error_text}
    skip(folder, texts)
    mutmut(folder, "run", *workers)

    others = [each for each in mutants(folder) if not each.is_error_text]
    tried = [each for each in others if not each.builds_a_field]
    left = [each for each in tried if each.exit_code != A_TEST_FAILED]
    for each in left:
        print(each if each.exit_code == SURVIVED else f"{each}\n  (no verdict: exit code {each.exit_code})")
    killed = len(tried) - len(left)
    print(f"{len(others) + len(texts)} mutants; {len(texts)} change only the text of an error.")
    print(f"{len(others) - len(tried)} are in the table of fields, and cannot be tried.")
    print(f"Of the other {len(tried)}, the tests kill {killed} ({killed / len(tried):.1%}).")
    raise SystemExit(killed / len(tried) < TARGET)


if __name__ == "__main__":
    main()
