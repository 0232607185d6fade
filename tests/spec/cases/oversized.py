"""Case files that are past a limit, each with the words that must name that limit."""

HEAD = 'game = "gurps"\ncombatants = [{ name = "Ada", side = "Party", basic_speed = 6%s }]\n'
ALMOST_ALL = 19 << 20


def filled(before, unit, after=""):
    return before + unit * (ALMOST_ALL // len(unit)) + after


OVERSIZED = {
    "21 MB": (lambda: HEAD % "" + "#" * (21 << 20), "20 MB"),
    "1,001 copies": (lambda: HEAD % ", count = 1001", "1,000 combatants"),
    "19 MB of combatants": (
        lambda: filled('game = "gurps"\n', '[[combatants]]\nname = "A"\nside = "B"\nbasic_speed = 5\n'),
        "1,000 combatants",
    ),
    "1,000 more who join": (
        lambda: (
            HEAD % ""
            + 'script = [{ do = "join", how = "walking", combatant = { name = "B", side = "B", '
            + "basic_speed = 5, count = 1000 } }]"
        ),
        "1,000 combatants",
    ),
    "100,001 repeats": (lambda: HEAD % "" + 'script = [{ do = "act", times = 100001 }]', "100,000 steps"),
    "99,999 steps and a repeat": (
        lambda: HEAD % "" + "script = [" + '{ do = "act" },\n' * 99_999 + '{ do = "act", times = 2 }]',
        "100,000 steps",
    ),
    "19 MB of steps": (lambda: filled(HEAD % "" + "script = [", '{do="act"},', "]"), "100,000 steps"),
    "101 lists deep": (lambda: HEAD % "" + "x = " + "[" * 101 + "]" * 101, "100 levels"),
    "19 MB of brackets": (lambda: filled(HEAD % "" + "x = ", "{a="), "100 levels"),
    "19 MB of dotted key": (lambda: filled(HEAD % "", '"a".', "a = 1"), "100 levels"),
    "dotted keys in tables": (
        lambda: HEAD % "" + "expect.up = " + ("{" + "a." * 60 + "a=") * 60 + "1" + "}" * 60,
        "100 levels",
    ),
    "a name of 201": (lambda: (HEAD % "").replace("Ada", "a" * 201), "limit of 200"),
    "a name of 19 MB": (lambda: (HEAD % "").replace("Ada", "a" * ALMOST_ALL), "limit of 200"),
}
