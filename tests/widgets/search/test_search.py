import pytest

from tests.widgets.search.hit_rate import HERE, SEARCHES, is_within, names, searches
from turnorder.cases import run
from turnorder.games import RULES
from turnorder_widgets.lessons.course import COURSE
from turnorder_widgets.search import Index, search_rules
from turnorder_widgets.search.cases import questions, search_cases
from turnorder_widgets.search.rules import asked


@pytest.mark.parametrize("kind", SEARCHES)
def test_a_players_question_has_its_answer_among_the_first_three(kind):
    done = [each for each in searches(HERE / "questions.txt", kind) if each[2] != ["-"]]
    assert len(done) >= 60
    assert [(question, names(it)[:3]) for question, it, right in done if not is_within(3, it, right)] == []


def test_each_rule_can_be_asked_about_in_many_ways_and_the_question_shown_finds_it_first():
    assert [id for id in RULES if len(asked(id).questions) < 6] == []
    assert [names(search_rules(asked(id).questions[0]))[0] for id in RULES] == list(RULES)


def test_a_case_is_filed_only_under_rules_that_it_cites():
    filed = [(id, name) for id in RULES for name in asked(id).cases]
    assert [(id, name) for id, name in filed if RULES[id] not in run(name).cites] == []


def test_each_case_is_found_by_its_own_question():
    assert [
        name for name, it in questions().items() if not is_within(3, search_cases(it.question), [name])
    ] == []


def test_each_lessons_heading_finds_one_of_its_rules():
    lessons = {it.question: [rule.id for rule in it.rules] for it in COURSE.values() if hasattr(it, "rules")}
    assert [heading for heading, ids in lessons.items() if not is_within(1, search_rules(heading), ids)] == []


def test_delay_finds_both_ways_to_do_it():
    assert {"order.move-down", "wait.declare"} <= set(names(search_rules("delay"))[:3])


@pytest.mark.parametrize("typed", ["darkvison", "darkvisoin", "darkvis"])
def test_another_spelling_is_reported(typed):
    found = search_rules(typed)
    assert (names(found)[0], found.guesses) == ("surprise.darkvision", [f"Read “{typed}” as “darkvision”."])
    assert search_rules("Darkvision").guesses == []


def test_a_word_that_matches_nothing_is_named():
    found = search_cases("can a xorn move down and go again")
    assert (names(found)[0], found.guesses) == ("order-move-down-after-acting", ["No case mentions “xorn”."])


@pytest.mark.parametrize("search", SEARCHES.values())
def test_a_topic_that_is_left_out_is_said_to_be(search):
    found = search("Danger Sense")
    assert found.doubts[0].startswith("Turn Order does not cover Danger Sense: see GURPS Basic Set, B47.")
    assert (found.items, found.guesses) == ([], [])


@pytest.mark.parametrize(
    ("question", "rule"),
    [
        ("can I rapid strike with great haste", "tempo.haste"),
        ("can I grapple while stunned", "stun.do-nothing"),
        ("fright check", "stun.circumstances"),
    ],
)
def test_a_note_on_what_is_left_out_hides_no_match(question, rule):
    found = search_rules(question)
    assert found.doubts[0].startswith("Turn Order does not cover") and is_within(3, found, [rule])


def test_beyond_the_best_ten_only_those_with_every_word_are_listed():
    index = Index("number", {n: ["red fish" if n < 12 else "red hen"] for n in range(30)})
    assert index.search("red fish").items == list(range(12))
    assert len(index.search("fish hen").items) == 10


@pytest.mark.parametrize(
    "odd",
    ['"xorn', "haste OR NEAR(a b) *", "terms:x ^", "\0\ud800 xorn", "İ ß ́ ²", "x" * 999, "#out0", "ᦰ"],
    ids=lambda it: ascii(it[:9]),
)
def test_nothing_typed_is_taken_for_query_syntax(odd):
    found = search_rules(odd)
    assert found.is_ranked and (found.items or found.doubts)
