"""Tables and steps for the tests of the table, its storage and its page."""

from hypothesis import strategies as st

from turnorder import gurps, with_dice
from turnorder.engine import rolling_with
from turnorder_widgets.table.model import conditions, injuries, marks, overrides, play
from turnorder_widgets.table.model.examples import EXAMPLES
from turnorder_widgets.table.model.state import Step, fighter_named

CRYPT = EXAMPLES["crypt"].table
ALLEY = EXAMPLES["alley"].table


def rolling(attempt, *each):
    """The answer to an attempt whose dice come to these totals."""
    return with_dice(attempt, totals(*each))[0]


def totals(*each):
    """Dice that come to these totals."""
    dice = iter(each)
    return lambda roll: next(dice)


def ambush(table=CRYPT):
    """The orcs are stunned, and the order is Scout, Chief, Knight, Orc 1, Orc 2, Wizard."""
    return play.start(table, totals(9, 12))


def next_turn(table, total=10):
    return play.command(table, gurps.Act(), totals(total))


def draw_step(draw, table, *, by_the_rules=False):
    """Any step on a fight under way, or None if the rules refuse the one drawn."""
    names = table.fight.names
    who, other = draw(st.sampled_from(names)), draw(st.sampled_from(names))
    newcomer = gurps.Combatant(f"Imp {len(names) + len(table.fight.away)}x", "Orcs", 6, dx=12, vision=False)
    tempo = draw(st.sampled_from([gurps.Haste, gurps.Slow]))
    attempts = [
        *[lambda dice: play.command(table, gurps.Act(), dice)] * 4,
        lambda dice: play.command(table, gurps.Act("wait", "feint", "the door opens"), dice),
        lambda dice: play.join(table, gurps.Join(newcomer, "walking"), False, dice),
        lambda _: play.tempo(table, tempo(who), 1),
        lambda _: play.command(table, gurps.Trigger(who)),
        lambda _: play.command(table, gurps.Stun(who, "physical")),
        lambda _: play.command(table, gurps.MoveDown(who, other)),
        lambda _: play.command(table, gurps.Gather((who, other))),
        lambda _: play.command(table, gurps.Change(who, encumbrance=3, smell=False)),
        lambda _: play.command(table, gurps.Remove(who)) if names[1:] else None,
        lambda _: injuries.wound(table, [who], "-3"),
        lambda _: injuries.wound(table, [who], "-12"),
        lambda _: injuries.drop_at_zero(table, [who], True),
        lambda _: play.command(table, gurps.Down(who)),
        lambda _: play.command(table, gurps.Wake(who)),
        lambda dice: play.command(table, gurps.Trigger(who, "attack"), dice),
        lambda _: conditions.imposed(table, [who], "Blinded, 1 round", other),
        lambda _: marks.hide(table, [who], True),
    ]
    if not by_the_rules:
        attempts.append(lambda _: overrides.put(table, who, other))
        now = gurps.up(table.fight)
        if now and now.fighter.name != who and not fighter_named(table.fight, who).down:
            attempts.append(lambda _: overrides.give_turn(table, who))
    answer = draw(st.sampled_from(attempts))(rolling_with(draw(st.randoms(use_true_random=True))))
    return answer if isinstance(answer, Step) else None
