import os
from importlib.util import find_spec

import pytest

from tests.proofs import contracts, prover
from turnorder.claims import CLAIMS
from turnorder.claims.record import record


@pytest.fixture(scope="module")
def verdicts():
    if not find_spec("crosshair"):
        reason = 'CrossHair is not installed. Install it with: pip install -e ".[dev]"'
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return prover.verdicts()


@pytest.mark.parametrize("contract", contracts.PROOFS, ids=lambda contract: contract.__name__)
def test_every_path_is_confirmed(contract, verdicts):
    assert verdicts[contract] == [prover.CONFIRMED]


def test_an_untrue_contract_is_refuted(verdicts):
    (verdict,) = verdicts[contracts.untrue]
    assert verdict.startswith("false when calling untrue(")


def test_only_what_is_confirmed_is_called_proved(verdicts):
    assert record().proofs == prover.proved(verdicts), "Run: python -m tests.docs.claims_page"


def test_the_proofs_bear_on_claims_that_hold():
    assert set(contracts.PROOFS.values()) <= {claim.id for claim in CLAIMS if claim.expected == "holds"}
