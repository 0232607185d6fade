"""Coverage-guided fuzzing, outside CI. Any failure but an `InputError` is a bug.

    pip install atheris
    python -m tests.fuzz.fuzz importers SCRATCH_FOLDER -max_total_time=600
    python -m tests.fuzz.fuzz cases SCRATCH_FOLDER -max_total_time=600

The folder is seeded on first use and keeps the corpus; an input that fails is saved there as `crash-...`
or `timeout-...`. Further arguments go to libFuzzer. Keep each finding, made small, in `test_findings.py`.
"""

import json
import sys
from pathlib import Path


def importers(data):
    from turnorder import InputError
    from turnorder.rosters import read_roster, roster_csv

    try:
        roster = read_roster(data)
    except InputError:
        return
    assert read_roster(roster_csv(roster.entries).encode()).entries == roster.entries


def cases(data):
    from turnorder import InputError
    from turnorder.cases import read_case, run, write_case

    try:
        case = read_case(data)
        result = run(case)
    except InputError:
        return
    assert str(result) and json.dumps(result.as_json(), allow_nan=False)
    assert read_case(write_case(case)) == case


def seeds(target):
    if target is cases:
        from turnorder.cases import casebook

        return [text.encode() for text in casebook().values()]
    from tests.spec.rosters.samples import one_of_each
    from tests.spec.rosters.test_stat_blocks import SPELLINGS
    from turnorder.rosters import read_roster, roster_csv

    exports = [roster_csv(read_roster(sample).entries) for sample in one_of_each()]
    return [*one_of_each(), *map(str.encode, SPELLINGS + exports)]


def main():
    import atheris

    program, name, folder, *options = sys.argv
    target = {"importers": importers, "cases": cases}[name]
    with atheris.instrument_imports(include=["turnorder", "tomllib"], enable_loader_override=False):
        import turnorder.rosters  # noqa: F401

    corpus = Path(folder, "corpus")
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds(target)):
        (corpus / f"seed-{number}").write_bytes(seed)
    atheris.Setup([program, str(corpus), f"-artifact_prefix={folder}/", "-timeout=60", *options], target)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
