from tests.docs.rules_page import PAGE, page


def test_the_rules_reference_is_current():
    assert PAGE.read_text(encoding="utf-8") == page(), "Run: python -m tests.docs.rules_page"
