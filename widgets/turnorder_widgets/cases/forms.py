"""A case file's table as a form: sections of rows of controls, made from the spec's table of fields."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from turnorder import Reading, gurps, sword_noir
from turnorder.cases.case import STEPS, GurpsCase, Seize
from turnorder.fields import Field, fields_of
from turnorder.gurps.turns.initiative import initiative_rule
from turnorder.house_rules import HouseRule
from turnorder.validation import InputError
from turnorder_widgets.cases.controls import MOST_IN_A_MENU, Control, controls_of
from turnorder_widgets.cases.table_paths import Place, Table, element_id, get, items, names, places_in, sides

_MOST_ROWS = 120
_LISTS = ("combatants", "characters", "qualities", "script", "waits", "pairs", "rolls", "seize")
_PROMINENT: dict[type, tuple[str, ...]] = {
    gurps.Combatant: ("dx", "count"),
    gurps.Approach: ("sneaking", "roll"),
    gurps.Act: ("maneuver",),
    gurps.Stun: ("kind",),
    gurps.Waiter: ("skill", "roll"),
    gurps.Defend: ("roll",),
    gurps.Haste: ("on",),
    gurps.Slow: ("on",),
    sword_noir.Character: ("level", "agility", "wit", "count"),
    sword_noir.Quality: ("trait", "kind", "reserved"),
}
"""The fields that a folded row shows, beside those that are required or filled in."""
_STEP_TITLES = {do: do.replace("-", " ").capitalize() for do in STEPS} | {"trigger": "Trigger a Wait"}
_ENGAGED = Field("Who, with commas between", "", kind="name", many=True)
_HIDDEN = replace(fields_of(GurpsCase)["hidden"], label="Hidden from the players, with commas between")

ABOUT = (
    Field("Question", "", key="question", kind="text", blank="What are you arguing about?", required=True),
    Field("Title", "", key="title", kind="text"),
    Field("Your short answer", "", key="answer", kind="text"),
    Field("Seed", "Rolls whatever dice are missing.", key="seed", kind="whole"),
)


@dataclass(frozen=True, slots=True)
class FormRow:
    place: Place
    controls: Sequence[Control] = ()
    title: str = ""
    rows: Sequence["FormRow"] = ()
    adds: Mapping[str, str] = field(default_factory=dict)
    """By what can be added to it, the button's label."""

    @property
    def id(self) -> str:
        return "r-" + element_id(self.place)

    @property
    def is_listed(self) -> bool:
        """Whether it is an item of a list, and so can be moved or removed."""
        return bool(self.place) and isinstance(self.place[-1], int) and self.place[0] != "rolls"

    def walk(self) -> Iterator["FormRow"]:
        yield self
        for row in self.rows:
            yield from row.walk()


def fits_a_form(table: Table) -> bool:
    return _rows_in(table) <= _MOST_ROWS


def _rows_in(table: object) -> int:
    return sum(1 + _rows_in(each) for key in _LISTS for each in items(table, key))


class Form:
    """`pairing` is who faces whom at present."""

    def __init__(
        self, table: Table, pairing: Sequence[Sequence[str]], house_rules: Sequence[HouseRule] = ()
    ) -> None:
        self.table, self.pairing, self.house_rules = table, pairing, house_rules
        self._names = list(dict.fromkeys(names(table)))
        self.sides = sides(table)
        noir = table["game"] == "sword-noir"
        self.sections = [
            *(self._noir() if noir else self._gurps()),
            self._readings(sword_noir.READINGS if noir else gurps.READINGS),
            FormRow((), self._controls((), ABOUT if noir else (*ABOUT, _HIDDEN)), "About this case"),
        ]
        self.rows = {row.id: row for section in self.sections for row in section.walk()}
        self.controls = {each.id: each for row in self.rows.values() for each in row.controls}

    def _controls(
        self, place: Place, fields: Iterable[Field], prominent: Sequence[str] = (), among: Sequence[str] = ()
    ) -> list[Control]:
        found = []
        for each in fields:
            at, always = (*place, each.key), each.required or each.key in prominent
            found += controls_of(at, each, get(self.table, *at), always, among)
        return sorted(found, key=lambda each: not each.always)

    def _row(self, place: Place, holder: type, title: str = "", also: Sequence[str] = ()) -> FormRow:
        """The fields of a dataclass, with a row inside it for each table that it lists."""
        fields = fields_of(holder)
        lists = {key: each for key, each in fields.items() if each.kind == "table"}
        plain = (each for key, each in fields.items() if key not in lists)
        among = () if "name" in fields else self._names
        controls = self._controls(place, plain, (*_PROMINENT.get(holder, ()), *also), among)
        rows = [
            self._row(at, each.table)
            for key, each in lists.items()
            for at in places_in(self.table, *place, key)
        ]
        return FormRow(place, controls, title, rows, {key: it.table.__name__ for key, it in lists.items()})

    def _switch(self, label: str, *place: str) -> Control:
        return Control(place, Field(label, "", key=place[-1]), get(self.table, *place), "switch")

    def _readings(self, readings: Sequence[Reading]) -> FormRow:
        menus = [
            Control(
                ("readings", each.name),
                Field(each.question, "", key=each.name, default=each.options[0].name),
                get(self.table, "readings", each.name),
                "choice",
                always=False,
                choices=options,
            )
            for each in readings
            if len(options := self._options(each)) > 1 or get(self.table, "readings", each.name)
        ]
        return FormRow(("readings",), menus, "Readings")

    def _options(self, reading: Reading) -> dict[str, str]:
        options = {each.name: f"{each.name}: {each.description}" for each in reading.options}
        own = (each for each in self.house_rules if each.reading == reading.name)
        return options | {each.name: f"{each.name} (house rule): {each.description}" for each in own}

    def _gurps(self) -> Iterator[FormRow]:
        # Once there is a check for surprise, these are the two numbers that it turns on.
        also = (*(("per", "stealth") if "surprise" in self.table else ()), *self._initiative())
        cast = [self._row(place, gurps.Combatant, also=also) for place in places_in(self.table, "combatants")]
        yield FormRow(("combatants",), (), "Who is there", cast, {"combatant": "Combatant"})

        controls, approaches = [self._switch("Check for surprise", "surprise")], []
        if "surprise" in self.table:
            scene = {key: it for key, it in fields_of(gurps.Scene).items() if key != "declared"}
            controls += [*self._controls(("surprise",), scene.values(), ("dark", "cover")), *self._declared()]
            approaches = [self._row(("surprise", "sides", it), gurps.Approach, it) for it in self.sides]
        yield FormRow(("surprise",), controls, "Surprise", approaches)

        steps = [self._step(place) for place in places_in(self.table, "script")]
        yield FormRow(
            ("script",), [self._switch("Play the fight", "script")], "The fight", steps, _STEP_TITLES
        )

    def _initiative(self) -> list[str]:
        """The field for initiative dice, if the readings roll any."""
        with suppress(InputError):
            chosen = {"turn_order": str(get(self.table, "readings", "turn_order"))}
            if (rule := initiative_rule(gurps.Readings.of(chosen, self.house_rules))) and rule.dice:
                return ["initiative_dice"]
        return []

    def _declared(self) -> list[Control]:
        """An empty list is not the same as none, so it has a switch."""
        switch = self._switch("I say who is surprised", "surprise", "declared")
        field, among = fields_of(gurps.Scene)["declared"], [*self.sides, *self._names]
        return [
            switch,
            *(controls_of(switch.place, field, switch.value, True, among) if switch.is_set else ()),
        ]

    def _step(self, place: Place) -> FormRow:
        step = get(self.table, *place)
        if (do := str(get(step, "do"))) not in STEPS:
            return FormRow(place, (), "Unknown step")
        if isinstance(get(step, "combatant"), dict):
            newcomer = self._row((*place, "combatant"), gurps.Combatant, also=self._initiative())
            return replace(self._row(place, STEPS[do], _STEP_TITLES[do]), rows=[newcomer])
        also = ["response"] if get(step, "maneuver") == "wait" else self._initiative() * (do == "join")
        return self._row(place, STEPS[do], _STEP_TITLES[do], also)

    def _totals(self, place: Place, rollers: Iterable[str], *, many: bool = False) -> list[Control]:
        total = Field("", "", kind="whole", blank="2d10", many=many, required=True)
        return self._controls(place, (replace(total, label=who, key=who) for who in rollers))

    def _noir(self) -> Iterator[FormRow]:
        cast = [self._row(place, sword_noir.Character) for place in places_in(self.table, "characters")]
        yield FormRow(("characters",), (), "Who is there", cast, {"character": "Character"})

        rivals = self._switch("Act in order of total, instead of pairing off", "scramble")
        if "scramble" in self.table:
            totals = self._totals(("scramble",), self._names[:_MOST_ROWS], many=True)
            yield FormRow(("scramble",), [rivals, *totals], "Dice and re-rolls")
            return
        pairs = [
            FormRow(at, controls_of(at, _ENGAGED, get(self.table, *at), True, self._names), "Engagement")
            for at in places_in(self.table, "pairs")
        ]
        choosing = [self._switch("Choose the engagements", "pairs"), rivals]
        adds = {"pair": "Engagement"} if "pairs" in self.table else {}
        yield FormRow(("pairs",), choosing, "Who faces whom", pairs, adds)

        count = min(max(1, len(self.pairing), len(items(self.table, "rolls"))), MOST_IN_A_MENU)
        rolls = [
            FormRow(
                ("rolls", n), self._totals(("rolls", n), self.sides[:2]), f"Engagement {n + 1}" * (count > 1)
            )
            for n in range(count)
        ]
        yield FormRow(("rolls",), (), "Dice, or leave them out for the odds", rolls)

        attempts = [self._attempt(place) for place in places_in(self.table, "seize")]
        yield FormRow(("seize",), (), "Seizing the initiative", attempts, {"attempt": "Attempt"})

    def _attempt(self, place: Place) -> FormRow:
        fields = [fields_of(Seize)[key] for key in ("engagement", "out")]
        which = self._controls(place, fields, ["engagement"] * (len(self.pairing) > 1), self._names)
        return FormRow(place, [*self._totals((*place, "rolls"), self.sides[:2]), *which], "Attempt")
