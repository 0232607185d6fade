"""The scene of a GURPS fight, its odds, the wounds carried into it, and the roll that starts it."""

from dataclasses import replace
from functools import partial
from typing import Literal

from markupsafe import Markup

from turnorder import gurps
from turnorder.advice.changes import ROUNDS
from turnorder.gurps.turns.injury import is_felled
from turnorder.names import sides_of
from turnorder.validation import InputError, check_choice
from turnorder_widgets.parts import action
from turnorder_widgets.table.desk import Desk
from turnorder_widgets.table.model import carry_over, play, prospects, scene_edits
from turnorder_widgets.table.model.advice import advice_for, taken
from turnorder_widgets.table.model.outlook import rolls_initiative
from turnorder_widgets.table.model.state import GurpsTable, Step, sheets_of
from turnorder_widgets.table.panel import TablePanel


class ScenePanel(TablePanel[Desk]):
    _drawn: tuple[object, dict[str, Markup]] = None, {}

    def regions(self) -> dict[str, Markup]:
        """The advice asks the rules many times over, so it is not worked out again for each key typed."""
        state = self.session.saved, self.session.saves.on_show()
        if self._drawn[0] != state:
            self._drawn = state, self._regions()
        return self._drawn[1]

    def _regions(self) -> dict[str, Markup]:
        table = self.session.gurps
        sides, scene = sides_of(table.cast), scene_edits.scene_of(table)
        cast = scene_edits.cast_with_own_wounds(table)
        try:
            ruling = gurps.surprise(scene_edits.wounded_cast(table), scene, table.readings) if scene else None
            maneuvers = prospects.maneuvers(cast, scene, table.readings) if scene else {}
            advice, problem = advice_for(table), ""
        except InputError as error:  # Such as a house rule that is missing, or fails.
            ruling, advice, maneuvers, problem = None, {}, {}, str(error)
        card = self.template(
            "scene.html",
            table=table,
            sides=sides,
            approaches={side: table.scene.sides.get(side, gurps.Approach()) for side in sides},
            awake_members=scene_edits.awake_members(table),
            ruling=ruling,
            advice=advice,
            maneuvers=maneuvers,
            rounds=ROUNDS,
            problem=problem,
        )
        wounded = {name: sheet for name, sheet in sheets_of(table).items() if sheet.wounds}
        notes = self.template(
            "scene_notes.html",
            table=table,
            ruling=ruling,
            wounded=wounded,
            is_felled=is_felled,
            other=self._other_wounds(),
        )
        return {"prospects": card, "notes": notes}

    def _other_wounds(self) -> Step[GurpsTable] | None:
        """The step that brings the party's wounds over from the fight last played, if they differ there."""
        played = self.session.saves.being_played()
        if not played or played.id == self.session.open_fight.id or not isinstance(played.table, GurpsTable):
            return None
        return carry_over.with_wounds_from(self._unstarted, played.table, played.name)

    @property
    def _unstarted(self) -> GurpsTable:
        if self.session.gurps.fight is not None:
            raise InputError("", "The fight has begun. Undo back to its start to change that.")
        return self.session.gurps

    @action
    def bring_wounds(self) -> None:
        if step := self._other_wounds():
            self.session.commit(step)

    @action
    def heal_all(self) -> None:
        table = self._unstarted
        self.session.note(table.with_wounds(dict.fromkeys(sheets_of(table), 0)), "Everyone is healed.")

    @action
    def set_dark(self, value: bool) -> None:
        scene = replace(self._unstarted.scene, dark=value)
        self.session.note(replace(self._unstarted, scene=scene), f"It is {'dark' if value else 'light'}.")

    @action
    def set_approach(
        self,
        side: str,
        cover: bool,
        sneaking: bool,
        unwary: bool,
        modifier: int | None,
        detection: int | None,
    ) -> None:
        scene = self.session.gurps.scene
        check_choice("", side, sides_of(self.session.gurps.cast), "a side in this fight")
        approach = gurps.Approach(
            sneaking, unwary, None if cover == scene.cover else cover, detection, modifier or 0
        )
        text = f"{side}: {'' if cover else 'no '}cover, {'sneaking' if sneaking else 'walking'}."
        scene = replace(scene, sides={**scene.sides, side: approach})
        self.session.note(replace(self._unstarted, scene=scene), text)

    @action
    def set_unwary(self, side: str, value: bool) -> None:
        """By itself, where the GM says who is surprised."""
        scene = self._unstarted.scene
        check_choice("", side, sides_of(self._unstarted.cast), "a side in this fight")
        approach = replace(scene.sides.get(side, gurps.Approach()), unwary=value)
        scene = replace(scene, sides={**scene.sides, side: approach})
        self.session.note(
            replace(self._unstarted, scene=scene), f"{side} is {'unwary' if value else 'wary'}."
        )

    @action
    def set_declaring(self, value: bool) -> None:
        self.session.commit(scene_edits.declaring(self._unstarted, value))

    @action
    def declare(self, side: str, value: bool, member: str | None = None) -> None:
        self.session.commit(scene_edits.declared(self._unstarted, side, member, value))

    @action
    def set_asleep(self, side: str, value: bool) -> None:
        """Everyone of a side who is there. A sentry is then woken under More."""
        table = self._unstarted
        check_choice("", side, sides_of(table.cast), "a side in this fight")
        cast = tuple(
            replace(it, asleep=value) if it.side == side and not it.left_behind else it for it in table.cast
        )
        self.session.note(replace(table, cast=cast), f"{side} is {'asleep' if value else 'awake'}.")

    @action
    def take_advice(self, side: str, who: str, what: str) -> None:
        self.session.commit(taken(self._unstarted, side, who, what))

    @action
    def start(self, dice: Literal["app", "mine"]) -> None:
        table = replace(
            self._unstarted, own_initiative=dice == "mine" and rolls_initiative(self._unstarted.readings)
        )
        self.session.play(partial(play.start, table), by_hand=dice == "mine")
