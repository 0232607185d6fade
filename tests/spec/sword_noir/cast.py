"""The characters that the tests share."""

from turnorder.sword_noir import Character, Quality

FAST, KNEE = Quality("Fast", "exceptional", "agility"), Quality("Bad Knee", "basic", kind="flaw")
VESNA = Character("Vesna", "Crew", agility="good", qualities=(FAST, KNEE))
ORRIN = Character("Orrin", "Crew", wit="great")


def thugs(count):
    return Character("Thug", "Thugs", "minion", count=count)
