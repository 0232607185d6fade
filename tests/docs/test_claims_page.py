from tests.docs.claims_page import PAGE, page


def test_the_table_of_claims_is_current():
    assert PAGE.read_text(encoding="utf-8") == page(), "Run: python -m tests.docs.claims_page"
