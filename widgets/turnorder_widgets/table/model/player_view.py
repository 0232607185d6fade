"""What the players may know. Their view is drawn from these values and from nothing else."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from turnorder import gurps
from turnorder.gurps.state import maneuver_name
from turnorder.gurps.turns.injury import is_reeling
from turnorder.gurps.turns.order import after_removal
from turnorder.ruling import listed
from turnorder_widgets.table.model import noir, outlook
from turnorder_widgets.table.model.outlook import is_sleeping
from turnorder_widgets.table.model.state import GurpsTable, NoirTable, Table, players_of
from turnorder_widgets.table.model.timers import Clock


@dataclass(frozen=True, slots=True)
class Seen:
    name: str
    is_player: bool
    remarks: tuple[str, ...] = ()
    hp: str = ""
    is_down: bool = False
    is_asleep: bool = False


@dataclass(frozen=True, slots=True)
class Board:
    heading: str
    rows: tuple[Seen, ...]
    up: str | None = None
    following: str | None = None
    players: tuple[str, ...] = ()
    """The names that a player can choose as their own."""
    notice: str = ""


def board(table: Table) -> Board | None:
    """None while the GM is still setting up."""
    return _fight(table) if isinstance(table, GurpsTable) else _test(table)


def _fight(table: GurpsTable) -> Board | None:
    if (fight := table.fight) is None:
        return None
    # The fight as it would be without the hidden, so that no turn of theirs changes what is shown.
    clock = Clock(fight)
    for place in reversed(range(len(fight.order))):
        if table.marks_of(fight.order[place].name).hidden:
            fight = after_removal(fight, place)
    if not fight.order:
        return None
    now, following = gurps.up(fight), outlook.following(fight)
    round, up = (now.round, now.fighter) if now else (fight.round, None)
    reached = round, clock.places[up.name] if up else 0
    if round > fight.round and outlook.is_rolled_again(fight):
        # Only the hidden are still to come, and the next order is not rolled. The last turn seems to go on.
        acted = (each for each in reversed(fight.order[: fight.marker]) if each.had_slot_in == fight.round)
        round, up, following = fight.round, next(acted, None), None
        reached = round + 1, 0

    def timers(name: str) -> list[str]:
        running = (it for it in table.marks_of(name).timers if not clock.ends_before(it, name, *reached))
        return [clock.described(it, name) for it in running]

    players = players_of(table)
    rows = tuple(_hero(table, it, timers(it.name)) if it.name in players else _foe(it) for it in fight.order)
    return Board(
        f"Round {round}",
        rows,
        up.name if up else None,
        following.name if following else None,
        tuple(row.name for row in rows if row.is_player),
        "New order this round" if outlook.has_new_order(fight) else "",
    )


def _foe(fighter: gurps.Fighter) -> Seen:
    is_asleep = is_sleeping(fighter)
    state = "asleep" if is_asleep else "down" if fighter.down else "stunned" if fighter.stun else None
    return Seen(fighter.name, False, (state,) if state else (), "", fighter.down, is_asleep)


def _hero(table: GurpsTable, fighter: gurps.Fighter, timers: list[str]) -> Seen:
    marks, sheet, wait = table.marks_of(fighter.name), fighter.combatant, fighter.wait
    timed = {timer.condition for timer in marks.timers if timer.is_tempo}
    states = {
        "asleep" if is_sleeping(fighter) else "down": fighter.down,
        "reeling": is_reeling(sheet) and not fighter.down,
        "stunned": fighter.stun,
        "no defense": gurps.defense(fighter, table.readings) == "none" and not fighter.down,
        "hasted": fighter.hasted,
        "slowed": fighter.slowed,
    }
    remarks = [word for word, applies in states.items() if applies and word not in timed]
    if wait:
        when = f" when {wait.trigger}" if wait.trigger else ""
        remarks.append(f"Wait: {maneuver_name(wait.response)}{when}")
    lost = f"{sheet.wounds} HP lost" if sheet.wounds else ""
    hp = lost if sheet.hp is None else f"{sheet.hp_left} / {sheet.hp}"
    return Seen(
        fighter.name,
        True,
        (*remarks, *timers, *marks.each_condition),
        hp,
        fighter.down,
        is_sleeping(fighter),
    )


def _test(table: NoirTable) -> Board | None:
    if not table.ranking and not noir.settled(table) and not table.out:
        return None
    rows, players = tuple(_noir_rows(table)), tuple(sorted(players_of(table)))
    return Board("In order" if table.ranking else "Initiative", rows, players=players)


def _noir_rows(table: NoirTable) -> Iterator[Seen]:
    """The order, or the engagements that are decided, and then those who are out."""
    players, side_of = players_of(table), {each.name: each.side for each in noir.everyone(table)}

    def row(names: Sequence[str], *remarks: str) -> Seen:
        return Seen(listed(names), not players.isdisjoint(names), remarks)

    for name in table.ranking.order if table.ranking else ():
        if name not in table.out:
            yield row([name])
    for engagement in (record.engagement for record in noir.settled(table)):
        sides = sorted(engagement.standings, key=lambda side: side == engagement.defender)
        still_in = [name for name in engagement.who if name not in table.out]
        first, second = ([name for name in still_in if side_of[name] == side] for side in sides)
        if first and second:
            outcome = f"{'attacking' if engagement.defender else 'tied with'} {listed(second)}"
            yield row(first, outcome)
            if engagement.undefended:
                yield row(second, "undefended")
        elif first or second:
            yield row(first or second, "free")
    for is_player in (True, False):
        if fallen := [name for name in table.out if (name in players) == is_player]:
            yield row(fallen, "out of the fight")
