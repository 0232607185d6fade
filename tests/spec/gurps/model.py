"""A second, naive account of a fight, written from the rules' text with nothing shared with the spec.

The marker is an item of the order, rounds are sets of names, and everything is changed in place.
"""

import itertools
import math
from fractions import Fraction
from types import SimpleNamespace

MARKER = "|"
NUMBERS = (
    "basic_speed",
    "dx",
    "extra_maneuvers",
    "encumbrance",
    "hp",
    "wounds",
    "consciousness_bonus",
    "ht_bonus",
)


class Refused(Exception):
    pass


def makes(score, roll):
    return roll <= min(max(score, 4), 16)


class Model:
    def __init__(self, combatants, readings):
        self.readings = readings
        self.people, self.turns, self.cascades = {}, [], []
        self.round, self.had, self.out, self.slot = 1, set(), set(), []
        for each in combatants:
            self.meet(each)
        names = [each.name for each in combatants if not each.left_behind]
        self.by_side = "side" in readings.turn_order
        for name in names:
            self.roll_initiative(name)
        names.sort(key=lambda name: self.people[name].rank, reverse=True)
        if self.by_side:
            pick = max if readings.turn_order == "fastest-side-first" else min
            everyone = [self.people[name] for name in names]
            best = {p.side: pick(q.rank for q in everyone if q.side == p.side) for p in everyone}
            names.sort(key=lambda name: best[self.people[name].side], reverse=True)
        self.line = [MARKER, *names]

    def meet(self, sheet, **current):
        numbers = {key: getattr(sheet, key) for key in NUMBERS} | {"asleep": sheet.asleep} | current
        numbers.setdefault("dice", sheet.initiative_dice)
        sensing = "enhanced-time-sense" in sheet.traits
        self.people[sheet.name] = SimpleNamespace(
            **numbers,
            sheet=sheet,
            side=sheet.side,
            rank=(sensing, 0, numbers["basic_speed"], numbers["dx"], sheet.tie_dice),
            reflexes=sensing or "combat-reflexes" in sheet.traits,
            basic_move=int(sheet.basic_speed),
            durable="supernatural-durability" in sheet.traits,
            came_round=False,
            has_defended=False,
            frozen=0,
            stun_modifier=0,
            stun=None,
            wait=None,
            hasted=False,
            slowed=False,
            empty_slots=0,
            latest=None,
            shaken=False,
            owes=None,
        )
        self.people[sheet.name].down = numbers["asleep"] or self.is_felled(sheet.name)

    def roll_initiative(self, name):
        if "rolled" in self.readings.turn_order:
            it = self.people[name]
            sensing, _, speed, *rest = it.rank
            it.rank, it.dice = (sensing, speed + it.dice[0], speed, *rest), it.dice[1:]

    def is_felled(self, name):
        it = self.people[name]
        if not it.hp:
            return False
        left, multiple = it.hp - it.wounds, 10 if "unkillable" in it.sheet.traits else 5
        return (left <= -multiple * it.hp and not it.durable) or (
            left <= 0 and "drops-at-zero" in it.sheet.traits
        )

    def must_roll(self, name):
        it = self.people[name]
        return it.hp and it.hp - it.wounds <= 0 and not it.durable and not it.came_round

    def stays_conscious(self, name, roll):
        it = self.people[name]
        multiples = sum(it.hp - it.wounds <= -n * it.hp for n in range(1, it.wounds + 1))
        return makes(it.sheet.ht + it.ht_bonus + it.consciousness_bonus - multiples, roll)

    @property
    def order(self):
        return [name for name in self.line if name != MARKER]

    def up(self):
        if self.slot:
            return self.slot[0]
        rest = [name for name in self.line[self.line.index(MARKER) + 1 :] if name not in self.had | self.out]
        return next((name for name in rest + self.order if not self.people[name].down), None)

    def defense(self, name):
        it = self.people[name]
        if it.latest == "all-out-attack" or it.down:
            return "none"
        return -4 if it.stun or (it.shaken and self.readings.stun_penalty_ends == "next-turn") else 0

    def move_and_dodge(self, name):
        it = self.people[name]
        scores = it.basic_move, int(it.basic_speed) + 3 + it.reflexes
        reeling = it.hp and it.hp - it.wounds < (0 if it.durable else Fraction(it.hp, 3))
        return [math.ceil(score / 2) if reeling else score for score in scores]

    def here(self, name):
        if name not in self.line:
            raise Refused
        return self.people[name]

    def play(self, step):
        getattr(self, step.do.replace("-", "_"))(step)
        rest = self.line[self.line.index(MARKER) + 1 :]
        to_come = [name for name in rest if name not in self.had | self.out and not self.people[name].down]
        if self.readings.turn_order == "rolled-each-round" and self.up() and not self.slot and not to_come:
            for name in self.order:
                self.roll_initiative(name)
            self.line = [MARKER, *sorted(self.order, key=lambda name: self.people[name].rank, reverse=True)]
            self.round, self.had, self.out = self.round + 1, set(), set()

    def defend(self, step):
        it = self.here(step.who)
        if self.defense(step.who) == "none":
            raise Refused
        if it.latest == "do-nothing" and self.must_roll(step.who) and not it.has_defended:
            it.has_defended = True
            if not self.stays_conscious(step.who, step.roll):
                self.fall(step.who)

    def act(self, step):
        if step.who not in (None, self.up()):
            raise Refused
        self.take(step.maneuver, step.response, step.roll)

    def take(self, asked, response, roll):
        """True if the maneuver is taken."""
        if (name := self.up()) is None:
            raise Refused
        it, lost, first = self.people[name], False, not self.slot
        if first:
            if name in self.had | self.out or self.line.index(name) < self.line.index(MARKER):
                self.round, self.had, self.out = self.round + 1, set(), set()
            self.line.remove(MARKER)
            self.line.insert(self.line.index(name) + 1, MARKER)
            self.had.add(name)
            size = 1 + it.extra_maneuvers + it.hasted - it.slowed
            if size == 0:
                it.empty_slots += 1
                lost = it.empty_slots % 2 == 1
            self.slot = [name] * (size or 1)
        forced = "do-nothing" if lost or it.stun else it.owes
        maneuver = asked or forced or "attack"
        if forced not in (None, maneuver):
            raise Refused
        if maneuver == "wait" and response not in ("attack", "feint", "all-out-attack", "ready"):
            raise Refused
        self.slot.pop()
        if maneuver == "feint" and self.readings.feint_in_haste == "whole-slot":
            if not first:
                raise Refused
            self.slot = []
        if maneuver != "do-nothing" and self.must_roll(name) and not self.stays_conscious(name, roll):
            self.fall(name)
            return False
        it.latest, it.owes, it.shaken, it.has_defended = maneuver, None, False, False
        it.wait = response if maneuver == "wait" else None
        if it.stun and not lost:
            score = it.sheet.ht + it.ht_bonus if it.stun == "physical" else it.sheet.iq + 6 * it.reflexes
            if it.frozen:
                it.frozen -= 1
            elif makes(score + it.stun_modifier, roll):
                it.stun, it.shaken = None, True
        self.turns.append([self.round, name, maneuver])
        return True

    def trigger(self, step):
        it = self.here(step.who)
        if not it.wait or (step.interrupts and self.up() == step.who):
            raise Refused
        if step.interrupts and not self.take(step.interrupts, None, step.roll):
            return
        it.latest, it.wait = it.wait, None
        self.turns.append([self.round, step.who, it.latest])

    def cascade(self, step):
        names = [each.who for each in step.waits]
        if len(names) < 2 or len(set(names)) < len(names) or not all(self.here(name).wait for name in names):
            raise Refused

        def showing(waiter):
            it = self.people[waiter.who]
            score = it.dx if waiter.skill is None else waiter.skill
            score += math.floor(it.basic_speed) + it.reflexes + waiter.modifier
            made_it = self.readings.quick_contest == "success-first" and makes(score, waiter.roll)
            return not made_it, waiter.roll - score, self.line.index(waiter.who)

        self.cascades.append([each.who for each in sorted(step.waits, key=showing)])

    def injure(self, step):
        it = self.here(step.who)
        it.wounds = max(it.wounds + step.by, 0)
        if step.by >= 1:
            it.came_round = False
            if self.is_felled(step.who):
                self.fall(step.who)

    def down(self, step):
        self.fall(step.who)

    def fall(self, name):
        it = self.here(name)
        it.down, it.shaken = True, False
        it.stun = it.wait = it.owes = it.latest = None
        self.slot = [other for other in self.slot if other != name]

    def wake(self, step):
        it = self.here(step.who)
        if not it.down:
            raise Refused
        if it.asleep:
            it.stun, it.stun_modifier, it.frozen = "mental", 0, 0 if it.reflexes else step.frozen
        elif it.hp and it.hp - it.wounds <= 0:
            it.came_round = True
        it.down = it.asleep = False

    def move_down(self, step):
        self.slide(step.who, step.below)

    def slide(self, name, below):
        self.same_block([name, below])
        was, goal = self.line.index(name), self.line.index(below)
        if goal <= was or name in self.slot:
            raise Refused
        if was < self.line.index(MARKER) < goal and self.readings.move_down_after_acting == "same-round":
            self.had.discard(name)
        self.line.remove(name)
        self.line.insert(self.line.index(below) + 1, name)

    def same_block(self, names):
        if len({self.here(name).side for name in names}) > 1 and self.by_side:
            raise Refused

    def gather(self, step):
        self.same_block(step.who)
        tokens = [name for name in self.order if name in step.who]
        for name, front in reversed(list(itertools.pairwise(tokens))):
            ahead = self.order[self.order.index(front) - 1]
            if ahead != name:
                self.slide(name, ahead)

    def remove(self, step):
        self.here(step.who)
        self.line.remove(step.who)
        self.slot = [name for name in self.slot if name != step.who]

    def stun(self, step):
        it = self.here(step.who)
        if step.on and not it.stun and not it.down and not (it.hp and it.durable and step.kind == "physical"):
            it.stun, it.stun_modifier, it.frozen, it.wait = step.kind, step.modifier, step.frozen, None
        elif not step.on and it.stun:
            it.stun, it.shaken = None, False

    def haste(self, step):
        self.here(step.who).hasted = step.on

    def slow(self, step):
        it = self.here(step.who)
        if it.slowed != step.on:
            it.slowed, it.empty_slots = step.on, 0

    def change(self, step):
        it = self.here(step.who)
        for field in step.changed:
            setattr(it, field, getattr(step, field))

    def join(self, step):
        name = step.combatant
        if name in self.line:
            raise Refused
        old = vars(self.people[name])
        self.meet(old["sheet"], asleep=False, dice=old["dice"], **{key: old[key] for key in NUMBERS})
        it = self.people[name]
        self.roll_initiative(name)
        self.had.discard(name)
        self.out.discard(name)
        block = [other for other in self.order if not self.by_side or self.people[other].side == it.side]
        slower = [other for other in block if self.people[other].rank < it.rank]
        place = self.order.index(slower[0]) if slower else len(self.order)
        if block and not slower:
            place = self.order.index(block[-1]) + 1
        if place < self.line.index(MARKER):
            self.out.add(name)
            self.line.insert(place, name)
        else:
            self.line.insert(place + 1, name)
        if step.how == "summoned" or it.down:
            if self.readings.summon_first_acts == "next-round":
                self.out.add(name)
            return
        maneuver = "move" if step.how == "walking" else "concentrate"
        if self.readings.arrival_moves == "in-own-slot":
            it.owes = maneuver
        else:
            self.had.add(name)
            it.latest = maneuver
            self.turns.append([self.round, name, maneuver])
