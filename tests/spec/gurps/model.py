"""A second, naive account of a fight, written from the rules' text with nothing shared with the spec.

The marker is an item of the order, rounds are sets of names, and everything is changed in place.
"""

import itertools
from types import SimpleNamespace

MARKER = "|"


class Refused(Exception):
    pass


class Model:
    def __init__(self, combatants, readings):
        self.readings = readings
        self.people, self.turns = {}, []
        self.round, self.had, self.out, self.slot = 1, set(), set(), []
        for each in combatants:
            self.meet(each)
        names = [each.name for each in combatants if not each.left_behind]
        names.sort(key=lambda name: self.people[name].rank, reverse=True)
        if readings.turn_order != "individual":
            pick = max if readings.turn_order == "fastest-side-first" else min
            everyone = [self.people[name] for name in names]
            best = {p.side: pick(q.rank for q in everyone if q.side == p.side) for p in everyone}
            names.sort(key=lambda name: best[self.people[name].side], reverse=True)
        self.line = [MARKER, *names]

    def meet(self, sheet, **current):
        numbers = {
            "basic_speed": sheet.basic_speed,
            "dx": sheet.dx,
            "extra_maneuvers": sheet.extra_maneuvers,
            "encumbrance": sheet.encumbrance,
        } | current
        self.people[sheet.name] = SimpleNamespace(
            **numbers,
            sheet=sheet,
            side=sheet.side,
            rank=(numbers["basic_speed"], numbers["dx"], sheet.tie_dice),
            stun=None,
            wait=None,
            hasted=False,
            slowed=False,
            empty_slots=0,
            latest=None,
            shaken=False,
            owes=None,
        )

    @property
    def order(self):
        return [name for name in self.line if name != MARKER]

    def up(self):
        if self.slot:
            return self.slot[0]
        rest = [name for name in self.line[self.line.index(MARKER) + 1 :] if name not in self.had | self.out]
        return next(iter(rest or self.order), None)

    def defense(self, name):
        it = self.people[name]
        if it.latest == "all-out-attack":
            return "none"
        return -4 if it.stun or (it.shaken and self.readings.stun_penalty_ends == "next-turn") else 0

    def here(self, name):
        if name not in self.line:
            raise Refused
        return self.people[name]

    def play(self, step):
        getattr(self, step.do.replace("-", "_"))(step)

    def act(self, step):
        name = self.up()
        if name is None or step.who not in (None, name):
            raise Refused
        it, lost = self.people[name], False
        if not self.slot:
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
        maneuver = step.maneuver or forced or "attack"
        if forced not in (None, maneuver):
            raise Refused
        if maneuver == "wait" and step.response not in ("attack", "feint", "all-out-attack", "ready"):
            raise Refused
        self.slot.pop()
        it.latest, it.owes, it.shaken = maneuver, None, False
        it.wait = step.response if maneuver == "wait" else None
        if it.stun and not lost:
            score = it.sheet.ht if it.stun == "physical" else it.sheet.iq + 6 * bool(it.sheet.traits)
            if step.roll <= min(max(score, 4), 16):
                it.stun, it.shaken = None, True
        self.turns.append([self.round, name, maneuver])

    def trigger(self, step):
        it = self.here(step.who)
        if not it.wait:
            raise Refused
        it.latest, it.wait = it.wait, None
        self.turns.append([self.round, step.who, it.latest])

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
        if len({self.here(name).side for name in names}) > 1 and self.readings.turn_order != "individual":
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
        it.stun, it.wait = it.stun or step.kind, None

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
        self.meet(
            old["sheet"], **{key: old[key] for key in ("basic_speed", "dx", "extra_maneuvers", "encumbrance")}
        )
        it = self.people[name]
        self.had.discard(name)
        self.out.discard(name)
        whole = self.readings.turn_order == "individual"
        block = [other for other in self.order if whole or self.people[other].side == it.side]
        slower = [other for other in block if self.people[other].rank < it.rank]
        place = self.order.index(slower[0]) if slower else len(self.order)
        if block and not slower:
            place = self.order.index(block[-1]) + 1
        if place < self.line.index(MARKER):
            self.out.add(name)
            self.line.insert(place, name)
        else:
            self.line.insert(place + 1, name)
        if step.how == "summoned":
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
