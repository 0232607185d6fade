"""Nothing stale passes for an answer, switches lose no dice, and the rounds are charted and told in order."""

import pytest
from bs4 import BeautifulSoup

from tests.spec.cases.comparison.test_rolled_and_house_rules import AMBUSH, EACH_ROUND, RULES
from tests.widgets.cases.test_casebook_page import address, effect
from tests.widgets.driver import Driver
from turnorder.cases import read_case
from turnorder.cases.text.links import pack
from turnorder_widgets import Casebook
from turnorder_widgets.parts.timeline import timeline

ANSWER = "Yes, Ada goes first"


def shared(page):
    posts = [effect(page.click(it), "copy")["text"] for it in ("#copy-markdown", "#copy-bbcode")]
    return [*posts, *(effect(page.click(it), "download")["text"] for it in ("#save-page", "#download"))]


def test_an_answer_leads_only_while_the_result_is_the_one_that_it_was_written_for(visit, uncompared):
    page = visit(new="gurps").send("unfold", row="r-").change("#f-answer", ANSWER)
    draft = address(page)
    assert ANSWER in page.text("#answer") and shared(page)[0].startswith(f"**{ANSWER}**")
    page.change("#f-combatants-0-basic_speed", "5")
    *posts, file = shared(page)
    assert not any(ANSWER in each for each in (*posts, page.text("#verdict"), read_case(file).answer))
    reloaded = visit(**draft)
    assert ANSWER not in reloaded.text("#verdict") and f'# answer = "{ANSWER}"' in reloaded.view.text
    assert ANSWER in page.click("#undo").text("#answer")
    page.click("#redo").change("#f-answer", "No")
    assert page.text("#answer").endswith("No")


def test_an_answer_that_nothing_vouches_for_follows_the_ruling(visit, uncompared):
    page = visit(case=pack(f'answer = "{ANSWER}"\n{AMBUSH}'))
    assert page.texts("#verdict > p")[0].startswith("The ruling") and ANSWER in page.text("#unchecked")
    assert shared(page)[0].startswith("**Orcs are surprised.")


def test_an_answer_goes_stale_where_its_expect_is_still_met(visit, uncompared):
    text = f'answer = "{ANSWER}"\nexpect.stunned = ["Orc"]\n{AMBUSH}'
    page = visit(case=pack(text))
    assert page.soup.select("#answer")
    page.send("type_text", value=text.replace("speed = 7", "speed = 7, hp = 9"))
    assert not page.soup.select("#answer") and not visit(**address(page)).soup.select("#answer")


def test_dropping_an_expectation_keeps_the_words_of_its_answer(visit, uncompared):
    page = visit(case=pack(f'answer = """Yes,\nshe does"""\nexpect.up = "Nobody"\n{AMBUSH}'))
    assert not page.click("#drop-expectation").view.result.case.answer and "# she does" in page.view.text


@pytest.mark.parametrize(
    ("name", "switch"),
    [("surprise-mutual", "surprise"), ("stun-recovery", "script"), ("noir-seize", "scramble")],
)
def test_switching_a_section_and_back_keeps_what_was_in_it(visit, uncompared, name, switch):
    page = visit(open=name)
    before, is_on = page.view.result.log, page.find(f"#f-{switch}").has_attr("checked")
    assert page.change(f"#f-{switch}", not is_on).change(f"#f-{switch}", is_on).view.result.log == before


def test_a_search_finds_your_own_cases(visit, uncompared):
    visit(new="gurps").change("#f-question", "Is Zed quick?")
    assert visit(q="is zed").texts(".draft a") == ["Is Zed quick?"] and not visit(q="torch").texts(".draft")


def test_switching_the_surprise_rules_and_back_keeps_the_typed_rolls(visit, uncompared):
    page, menu = visit(case=pack(AMBUSH)), "#f-readings-surprise_rules"
    page.click("#r-readings-more").change(menu, "basic-set")
    page.change("#f-surprise-sides-Party-roll", "6").change("#f-surprise-sides-Orcs-roll", "1")
    page.change("#f-combatants-0-dx", "11").change(menu, "dfrpg")
    assert [it.roll for it in page.view.result.case.surprise.sides.values()] == [5, 15]
    assert page.view.result.case.script == read_case(AMBUSH).script
    assert [it.roll for it in page.change(menu, "basic-set").view.result.case.surprise.sides.values()] == [
        6,
        1,
    ]


def test_the_forms_take_lists_of_totals_and_offer_only_readings_with_a_choice(uncompared):
    assert not Driver(Casebook(AMBUSH)).click("#r-readings-more").soup.select("#f-readings-recovery")
    page = Driver(Casebook(AMBUSH, house_rules=RULES)).click("#r-readings-more")
    page.change("#f-readings-surprise_contest", "best-of-two")
    page.change("#f-surprise-sides-Party-roll", "4, 9").change("#f-surprise-sides-Orcs-roll", "12 8")
    assert "for at least 3 maneuvers" in page.text("#ruling")
    page.change("#f-readings-turn_order", "rolled")
    page.change("#f-combatants-0-initiative_dice", "1").change("#f-combatants-1-initiative_dice", "6")
    assert page.view.result.fight.names == ("Orc", "Ada")


def test_a_renamed_combatant_is_told_as_such_under_your_cases(visit, uncompared):
    visit(new="gurps").change("#f-combatants-0-name", "Zed")
    assert visit().texts(".draft .changes") == ["Ada is now Zed"]


def test_the_repeats_of_a_step_are_told_apart(visit, uncompared):
    page = visit(open="order-two-turns-in-a-row")
    assert page.texts(".steps > li > button") == ["Start", "1.1", "1.2", "2", "3"]
    assert page.texts(".timeline tbody th bdi") == ["Ada", "Bo"]
    assert page.texts(".order-now bdi") == ["Bo", "Ada"]
    assert {"post", "our ruling", "DFRPG"} <= set(page.texts(".outcome .glossary dfn"))


def test_each_round_of_the_timeline_has_its_own_initiative_and_turns():
    drawn = BeautifulSoup(timeline(read_case(EACH_ROUND)), "html.parser")
    rows = [
        [[it.text for it in cell.select(".mark")] for cell in row("td")] for row in drawn.select("tbody tr")
    ]
    assert rows == [
        [["Initiative 11", "1 Attack"], ["Initiative 7", "2 Attack"], ["Initiative 10"]],
        [
            ["Initiative 7.25", "Stunned", "2 Do Nothing"],
            ["Initiative 12.25", "1 Do Nothing", "Recovers"],
            ["Initiative 8.25"],
        ],
    ]


def test_each_option_has_its_expected_maneuvers_beside_its_verdict(visit):
    page = visit(case=pack(AMBUSH)).send("look_at", value="readings")
    assert "Party 3.00" in page.text("#expected")
    assert "Party 2.30" in page.text('[data-key="surprise_rules=basic-set"] .maneuvers mark')
    assert "Party 3.00" in page.change("#f-combatants-1-dx", "3").text("#expected")


def test_the_chart_follows_the_case_its_dice_and_the_rounds(visit, uncompared):
    page = visit(case=pack(AMBUSH)).send("look_at", value="rounds").change("#rounds [type=range]", "3")
    assert "50.0%" in page.text("#rounds .forecast")  # The Orc, in round 3.
    given = page.text("#rounds .forecast")
    assert page.change("#keep-dice", False).text("#rounds .forecast") != given
    assert "Zed" in page.change("#f-combatants-0-name", "Zed").text("#rounds .forecast")
    assert not visit(open="noir-tie").send("look_at", value="rounds").soup.select("#rounds")


def test_a_forecast_that_is_refused_says_so_in_place(visit, uncompared):
    cast = ", ".join(f'{{ name = "N{n}", side = "S", basic_speed = {5 + n / 4} }}' for n in range(9))
    text = f'game = "gurps"\nseed = 1\nreadings.turn_order = "rolled"\ncombatants = [{cast}]\n'
    page = visit(case=pack(text + 'script = [{ do = "act", maneuver = "aim" }]'))
    assert "too many ways" in page.send("look_at", value="rounds").text("#no-forecast")
