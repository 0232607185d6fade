"""No edit by form loses a comment."""

import tomllib

import pytest

from turnorder.cases import casebook
from turnorder.cases.text.dump import toml_of
from turnorder.cases.text.links import pack
from turnorder_widgets.cases.comments import with_comments_of
from turnorder_widgets.cases.table_paths import get
from turnorder_widgets.cases.text_places import LIST_END, places

pytestmark = pytest.mark.usefixtures("uncompared")

NOTED = """\
# From Tuesday's game

game = "gurps"  # not DFRPG
combatants = [
  # the PC
  { name = "Ada #1", side = "Party", basic_speed = 7 },  # fast
  { name = "Orc", side = "Orcs", basic_speed = 6 },  # slow
  # { name = "Ogre", side = "Orcs", basic_speed = 5 },
]
script = [
  { do = "act" },  # she swings
  { do = "haste", who = "Orc" },  # the potion
]

[surprise]
# a hedge
cover = true
# the end
"""


def line_with(page, words):
    return next(line for line in page.view.text.split("\n") if words in line)


def test_an_edit_changes_only_what_was_edited(visit):
    page = visit(case=pack(NOTED)).change("#f-combatants-1-basic_speed", "5")
    assert page.view.text == NOTED.replace("basic_speed = 6", "basic_speed = 5")


def test_a_comment_follows_its_row_and_outlives_it(visit):
    page = visit(case=pack(NOTED)).click("#r-script-1-up").click("#r-combatants-1-up")
    page.change("#f-combatants-0-name", "Goblin").change("#f-question", "Who?")
    assert "haste" in line_with(page, "the potion") and "Goblin" in line_with(page, "# slow")
    assert '# the PC\n  { name = "Ada' in page.view.text and page.view.text.startswith("# From")
    page.click("#r-combatants-1-remove").change("#f-surprise", False).change("#f-script", False)
    assert page.view.result and page.view.text.count("# ") == NOTED.count("# ")


def test_dice_that_are_written_in_leave_the_comments(visit):
    page = visit(case=pack(f"seed = 1  # lucky\n{NOTED}sides.Party.sneaking = true"))
    saved = next(each["text"] for each in page.send("save_file").effects if each["do"] == "download")
    assert "roll = " in saved and saved.count("# ") == NOTED.count("# ") + 1


def test_other_layouts_of_toml():
    text = """game = “sword-noir”
    title = \'\'\'two
    # not a comment\'\'\'  # after a title
    [[characters]]
    name = "Vesna"
    [[characters]]  # second
    "name" = "Thug"
    [[ characters . qualities ]]
    name = "Big"  # really
    """
    table = {"game": "sword-noir", "characters": [{"name": "Thug", "qualities": [{"name": "Big"}]}]}
    lines = with_comments_of(text, toml_of(table)).split("\n")
    assert [line.partition("#")[2] for line in lines if "Thug" in line] == [" second  # really"]
    assert sum(line.count("#") for line in lines) == 3


def test_every_place_that_is_found_is_in_the_table():
    for text in casebook().values():
        table = tomllib.loads(text)
        assert all(get(table, *place) is not None for _, place in places(text) if place[-1] != LIST_END)
