"""What the GM does between turns to the picked rows. However many they are, it is one step."""

from collections.abc import Iterable
from functools import partial
from typing import Annotated, Literal

from annotated_types import Interval, Len
from markupsafe import Markup

from turnorder import gurps
from turnorder.gurps.state import StunKind
from turnorder.validation import MAX_COMBATANTS, MAX_STEPS, InputError
from turnorder_widgets.parts import action
from turnorder_widgets.table.fight.selection import Selection
from turnorder_widgets.table.model import conditions, injuries, marks, outlook, play
from turnorder_widgets.table.model.state import fighter_named, players_of
from turnorder_widgets.table.panel import TablePanel
from turnorder_widgets.table.session import Session

Who = str | Annotated[list[str], Len(1, MAX_COMBATANTS)]


def names_of(who: Who) -> list[str]:
    return [who] if isinstance(who, str) else list(dict.fromkeys(who))


class FighterActions(TablePanel[Session]):
    def __init__(self, session: Session, selection: Selection) -> None:
        super().__init__(session)
        self.selection = selection

    def render(self, has_desk: bool) -> Markup:
        table, subjects = self.session.gurps, self.selection.subjects
        return self.template(
            "subject.html",
            subjects=subjects,
            has_desk=has_desk,
            are_players=players_of(table).issuperset(each.name for each in subjects),
            is_hidden=all(table.marks_of(each.name).hidden for each in subjects),
            drops=all(injuries.DROPS in each.combatant.traits for each in subjects),
            defenders=self._defenders(),
            fallen=sum(each.down for each in table.under_way.order),
        )

    def _defenders(self) -> list[str]:
        """Those picked whose defense needs a roll; with no pick, the only one in the fight whose does."""
        fight, picked = self.session.gurps.under_way, self.selection.picked
        due = [each.name for each in fight.order if outlook.defense_roll(each)]
        return [name for name in due if name in picked] if picked or due[1:] else due

    def _command(self, commands: Iterable[gurps.Command]) -> None:
        self.session.play(partial(play.commands, self.session.gurps, tuple(commands)))

    @action
    def wound(self, who: Who, hp: str) -> None:
        if hp.strip():
            self.session.play(partial(injuries.wound, self.session.gurps, names_of(who), hp), closes=False)

    @action
    def down(self, who: Who) -> None:
        self._command(map(gurps.Down, names_of(who)))
        self.selection.hold(names_of(who))

    @action
    def wake(self, who: Who, frozen: int | None = None) -> None:
        self._command(gurps.Wake(name, frozen or 0) for name in names_of(who))

    @action
    def defend(self, who: Who, by_hand: bool = False) -> None:
        """The roll to stay conscious that Do Nothing had spared them."""
        orders = tuple(map(gurps.Defend, names_of(who)))
        self.session.play(partial(play.commands, self.session.gurps, orders), by_hand=by_hand)

    @action
    def drop_at_zero(self, who: Who, value: bool) -> None:
        self.session.play(partial(injuries.drop_at_zero, self.session.gurps, names_of(who), value))

    @action
    def stun(self, who: Who, kind: StunKind) -> None:
        self._command(gurps.Stun(name, kind) for name in names_of(who))

    @action
    def stun_with(self, who: Who, kind: StunKind, modifier: int | None, frozen: int | None) -> None:
        orders = (gurps.Stun(name, kind, modifier or 0, frozen or 0) for name in names_of(who))
        parts = (partial(play.stun_instead, order=order) for order in orders)
        self.session.finish(play.together(self.session.gurps, parts))

    @action
    def end_stun(self, who: Who) -> None:
        self._command(gurps.Stun(name, on=False) for name in names_of(who))

    @action
    def affect(
        self,
        who: Who,
        effect: Literal["haste", "slow"],
        rounds: Annotated[int, Interval(ge=1, le=MAX_STEPS)] | None = None,
    ) -> None:
        """Begin haste or slowness or, if it is on for all of them and no number is given, end it."""
        table, kind = self.session.gurps, gurps.Haste if effect == "haste" else gurps.Slow
        fighters = [fighter_named(table.under_way, name) for name in names_of(who)]
        on = rounds is not None or not all(it.hasted if effect == "haste" else it.slowed for it in fighters)
        parts = (partial(play.tempo, order=kind(each.name, on), rounds=rounds) for each in fighters)
        self.session.finish(play.together(table, parts))

    @action
    def impose(self, who: Who, condition: str, counts_on: str = "") -> None:
        self.session.finish(conditions.imposed(self.session.gurps, names_of(who), condition, counts_on))

    @action
    def lift(self, who: Who, condition: str) -> None:
        self.session.finish(conditions.lifted(self.session.gurps, names_of(who), condition))

    @action
    def hide(self, who: Who, value: bool) -> None:
        self.session.commit(marks.hide(self.session.gurps, names_of(who), value))

    @action
    def remove_fighter(self, who: Who) -> None:
        self._command(map(gurps.Remove, names_of(who)))
        self.selection.hold(names_of(who))

    @action
    def move_down(self, below: str, dragged: str | None = None) -> None:
        """Move the dragged row, or else those picked, who keep their order."""
        movers = [dragged] if dragged else [each.name for each in self.selection.subjects]
        self._command(gurps.MoveDown(name, below) for name in reversed(movers))

    @action
    def gather(self, who: list[str]) -> None:
        if len(who) < 2:
            raise InputError("", "Tick at least two to gather.")
        self._command([gurps.Gather(tuple(who))])
