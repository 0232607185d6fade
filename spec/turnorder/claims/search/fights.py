"""Generated fights, a step at a time: walked breadth first in the small world, and at random in the wide."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from turnorder.cases import GurpsCase, Result, recorded, run
from turnorder.claims.search.dice import drawn_dice, steady_dice
from turnorder.claims.search.draw import Draw, Odometer
from turnorder.claims.search.faults import Fault, is_house_rule_fault
from turnorder.claims.search.gurps_cases import opening
from turnorder.claims.search.moves import ACT, COMMANDS, Move, command, is_aimed, leading_to, moves_for
from turnorder.dice import Roll, Rolled
from turnorder.engine import Roller, already, first_of
from turnorder.gurps import Act, Cascade, Command, Defend, Fight, Fighter, Readings, Trigger
from turnorder.gurps.play import Record, begin, play
from turnorder.gurps.turns.turn import up
from turnorder.ruling import counted, listed
from turnorder.validation import InputError

MOST_STEPS = 120
AFRESH = "afresh"
"""The topic of the chance that a fight turns to other kinds of command."""

Memory = tuple[str, ...]


class HistoryNeeded(BaseException):
    """Raised when a claim reads `history`: the search restarts without merging equal states."""


@dataclass(frozen=True, slots=True)
class Opening:
    case: GurpsCase
    after: Fight
    dice: tuple[Rolled, ...]
    rolled: Sequence[Rolled]
    """Those of its dice that were not written in."""


@dataclass(frozen=True, slots=True)
class Moment(Record):
    """One step of a fight, with the steps that led to it."""

    memory: Memory = field(repr=False)
    """What the claim's `remember` gave for the latest accepted step before this one."""
    past: "Moment | Opening" = field(repr=False, compare=False)
    rolled: Sequence[Rolled] = field(repr=False, compare=False)
    """Those of its dice that were not written in."""
    is_merged: bool = field(repr=False, compare=False)
    """Whether it stands for other ways to the same fight too."""

    @property
    def actor(self) -> str | None:
        """Whose own turn the step plays, even if it collapses. None for a refusal, or any other command."""
        step = self.command
        plays = isinstance(step, Act) or (isinstance(step, Trigger) and step.interrupts)
        return now.fighter.name if plays and not self.refused and (now := up(self.before)) else None

    @property
    def history(self) -> tuple["Moment", ...]:
        """The steps before this one, from the first."""
        if self.is_merged:
            raise HistoryNeeded
        return tuple(way_to(self.past)[1])

    @property
    def case(self) -> GurpsCase:
        """The case whose script ends with this step. Tie dice and initiative are not written in."""
        return replace(way_to(self)[0].case, script=tuple(it.command for it in (*self.history, self)))


def way_to(past: Moment | Opening) -> tuple[Opening, list[Moment]]:
    steps = []
    while isinstance(past, Moment):
        steps.append(past)
        past = past.past
    return past, steps[::-1]


def dice_of(past: Moment | Opening) -> Roller:
    """The dice of the fight so far, for playing it again. Any more are steady."""
    start, steps = way_to(past)
    rolled = (*start.rolled, *(die for each in steps for die in each.rolled))
    return first_of(already(rolled), steady_dice())  # type: ignore[return-value]  # The second has every roll.


def result_of(past: Moment | Opening) -> Result:
    """Of the fight so far, as a case with every die written in."""
    start, steps = way_to(past)
    result = run(replace(start.case, script=tuple(each.command for each in steps)), dice_of(past))
    return replace(result, case=recorded(result))


def _noting(dice: Roller, rolled: list[Rolled], roll: Roll) -> int:
    rolled.append(Rolled(roll, dice(roll)))
    return rolled[-1].total


def opened(case: GurpsCase, dice: Roller) -> Opening:
    rolled = list[Rolled]()
    try:
        start = begin(case.combatants, case.surprise, case.readings, partial(_noting, dice, rolled))
    except InputError as error:
        if is_house_rule_fault(error):
            raise Fault(str(error), case) from error.__cause__
        raise
    return Opening(case, start.fight, start.dice, rolled)


def with_own_rolls(step: Command, dice: Sequence[Rolled]) -> Command:
    """The command with its own rolls written in."""
    totals = {it.roll.who: it.total for it in dice if it.roll.target is not None}
    if totals and isinstance(step, Act | Trigger | Defend):
        return replace(step, roll=next(iter(totals.values())))
    if totals and isinstance(step, Cascade):
        return Cascade(tuple(replace(it, roll=totals[it.who]) for it in step.waits))
    return step


@dataclass(frozen=True, slots=True)
class Fights:
    """Every step of every GURPS fight."""

    commands: tuple[str, ...] | None = None
    """Those allowed besides taking a turn; None for all."""
    focus: tuple[str, ...] | None = None
    """If given, the small world has only these, and the wide one favours them."""
    remember: Callable[[Moment], Memory] | None = None
    steps: int = MOST_STEPS
    combatants: int | None = None
    """The most that there are at the start."""

    game = Readings
    tries = 2_200
    small_cases_a_try = 3

    @property
    def _in_small(self) -> tuple[str, ...] | None:
        return self.commands if self.focus is None else self.focus

    def _step(self, past: Moment | Opening, step: Command, dice: Roller, merge: bool = False) -> Moment:
        fight, memory = self._state(past)
        rolled: list[Rolled] = []
        try:
            record = play(fight, step, partial(_noting, dice, rolled))
        except InputError as error:
            if not is_house_rule_fault(error):
                raise
            case = result_of(past).case
            assert isinstance(case, GurpsCase)
            raise Fault(str(error), replace(case, script=(*(case.script or ()), step))) from error.__cause__
        step = with_own_rolls(step, record.dice) if record.dice else step
        return Moment(fight, step, record.decision, record.dice, memory, past, rolled, merge)

    def _state(self, past: Moment | Opening) -> tuple[Fight, Memory]:
        if isinstance(past, Opening):
            return past.after, ()
        return past.after, self.remember(past) if self.remember and not past.refused else past.memory

    def small(self, readings: Sequence[Readings], merge: bool) -> Iterator[Moment]:
        """Every command in every state, so that the first failure has the fewest steps."""
        names = self._in_small
        needed = COMMANDS if names is None else names
        level: list[Moment | Opening] = [
            opened(opening(it, it.pick("", readings), needed, self.combatants), drawn_dice(it))
            for it in Odometer()
        ]
        moves, seen = moves_for(names), set[Hashable](map(self._state, level))
        for depth in range(1, self.steps + 1):
            following: list[Moment | Opening] = []
            for past in level:
                fight = past.after
                everyone = fight.order or fight.away
                for draw in Odometer():
                    move = draw.pick("", moves)
                    step = command(
                        draw, move, fight, draw.pick("", everyone if is_aimed(move) else everyone[:1])
                    )
                    yield (moment := self._step(past, step, drawn_dice(draw), merge))
                    if depth < self.steps and not moment.refused:
                        size = len(seen)
                        seen.add(self._state(moment) if merge else size)
                        following += [moment] * (len(seen) > size)
            level = following

    @property
    def origin(self) -> Hashable:
        return self.combatants

    def start(self, draw: Draw, readings: Readings) -> Opening:
        return draw.together(lambda: opened(opening(draw, readings, (), self.combatants), drawn_dice(draw)))

    def wide(self, draw: Draw, past: Moment | Opening, done: int = 0) -> Iterator[Moment]:
        """The steps that follow, when so many are done."""
        draw.owner = "script"
        dice, focus = drawn_dice(draw), moves_for(self.focus) if self.focus else ()
        script = _Script(draw, moves_for(self.commands, wide=True), focus)
        for draw.owner in range(done, self.steps):
            if (step := draw.together(partial(script.next, past.after))) is None:
                return
            yield (past := self._step(past, step, dice))

    def end(self, draw: Draw, start: Opening) -> Moment | Opening:
        steps = list(self.wide(draw, start))
        return steps[-1] if steps else start

    def replay(self, case: GurpsCase) -> Iterator[Moment]:
        dice = steady_dice()
        past: Moment | Opening = opened(case, dice)
        for step in case.script or ():
            yield (past := self._step(past, step, dice))

    def _allowed(self, names: Sequence[str] | None) -> str:
        if names is None:
            return "any command"
        return listed(["taking a turn", *(COMMANDS.get(name, name) for name in names)])

    def small_bounds(self, stopped_at: Moment | None) -> str:
        most = self.combatants or 3
        who = {2: "2", 3: "2 or 3"}.get(most, f"2 to {most}")
        if stopped_at is None:
            steps = f"up to {counted(self.steps, 'step')}"
        else:
            depth = len(way_to(stopped_at)[1])
            steps = f"up to {counted(depth, 'step')}, but only some of the longest"
        return (
            f"Fights of {who} plain combatants on one side or two, of {steps}. The steps are "
            f"{self._allowed(self._in_small)}, with each roll at its best and its worst."
        )

    def wide_bounds(self) -> str:
        who = (
            f"up to {self.combatants} combatants" if self.combatants else "up to six sides and hordes of 100"
        )
        return (
            f"Fights of {who}, with any numbers, traits and wounds, after any surprise. Each has up to "
            f"{counted(self.steps, 'step')}: {self._allowed(self.commands)}, on any rolls."
        )


class _Script:
    """The commands of one random fight. For a while it keeps to a few kinds, and it aims them in runs: at one
    combatant again and again, at a whole side, or at everyone.
    """

    def __init__(self, draw: Draw, moves: Sequence[Move], focus: Sequence[Move]) -> None:
        self._draw, self._moves, self._focus = draw, moves, focus
        self._length = draw.pick("length", (4, 8, 12, 12, 20, 30))
        self._pool: list[Move] = []
        self._move, self._run, self._latest = ACT, list[str](), ""

    def next(self, fight: Fight) -> Command | None:
        """None ends the fight."""
        draw, now = self._draw, up(fight)
        everyone = {each.name: each for each in fight.order or fight.away}
        if draw.chance(AFRESH, 0.05):
            self._pool, self._run, self._latest = [], [], ""
        self._run = [name for name in self._run if name in everyone]
        if not (self._run and draw.chance("run", 0.96)):
            if self._pool and not draw.chance("more", 1 - 1 / self._length if now else 0.7):
                return None
            self._begin_run(list(everyone.values()), now.fighter if now else None)
        move, self._latest = self._move, self._run.pop(0)
        if move.kind is Act and now and now.restriction and not draw.chance("refusal", 0.1):
            move = ACT
        return command(draw, move, fight, everyone[self._latest])

    def _begin_run(self, everyone: list[Fighter], now: Fighter | None) -> None:
        draw = self._draw
        if not self._pool:
            self._pool = [ACT] * draw.pick("pool", (1, 0, 1, 2, 3))
            self._pool += [
                draw.pick("pool", self._moves) for _ in range(draw.pick("pool", (1, 2, 3, 4, 6, 9)))
            ]
            self._pool += [it for it in self._focus if draw.pick("pool", (1, 1, 0))]
        self._move = move = draw.pick("move", self._pool)
        suited = [each for each in everyone if move.suits(each)]
        if len(suited) < 1 + (move.kind is Cascade) and not draw.chance("refusal", 0.15):
            self._move, suited = draw.pick("move", leading_to(move, self._moves)), everyone
        elif not suited or draw.chance("refusal", 0.1):
            suited = everyone
        first = draw.pick("target", suited)
        favourite = draw.pick("target", ("", self._latest, self._latest, now.name if now else ""))
        first = next((each for each in suited if each.name == favourite), first)
        spreads = is_aimed(self._move) or self._move.kind is Act
        match draw.pick("run", ("one",) * 7 + ("side", "side", "all", "few", "few", "again")):
            case "side" if spreads:
                group = [each for each in suited if each.side == first.side]
            case "all" if spreads:
                group = suited
            case "few":
                group = [first, *(draw.pick("target", suited) for _ in range(draw.pick("run", (1, 2))))]
            case "again":
                group = [first] * draw.pick("run", (2, 3, 4) if self._move is not ACT else (8, 16, 32))
            case _:
                group = [first]
        self._run = [each.name for each in group]
