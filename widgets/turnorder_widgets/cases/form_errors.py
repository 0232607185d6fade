"""An error about a case file, said of the form on the screen instead."""

import re
from dataclasses import dataclass

from turnorder.validation import InputError
from turnorder_widgets.cases.forms import Form, FormRow
from turnorder_widgets.cases.table_paths import address, is_within

_OF_A_FILE = {
    r",? (?:without quotes|in \"quotes\"|in \[square brackets\])": "",
    r", or add a seed \(seed = 1\) to have it rolled": "",
    r"Add it, as in .*": "Fill it in.",
    r", such as (?:\{ )?\w+ = .*": ".",
    r"\b([a-z_]+) = \"([\w-]+)\"": r"its \1 to \2",
    r"^unknown key": "the form has no such field",
}
"""Advice on writing TOML, and what takes its place."""


@dataclass(frozen=True, slots=True)
class FormError:
    id: str
    """That of the control, or else of the row, where the error lies."""
    where: str
    """As the screen names it, such as "Step 2 (Move down), Below"."""
    problem: str


def form_error(form: Form, error: InputError) -> FormError | None:
    """None if the error is in nothing that the form shows."""
    rows = [each for each in form.rows.values() if is_within(error.field, each.place)]
    control = max(
        (
            each
            for each in form.controls.values()
            if is_within(error.field, each.place) and each.kind != "switch"
        ),
        key=lambda each: len(each.place),
        default=None,
    )
    problem = error.problem
    for advice, instead in _OF_A_FILE.items():
        problem = re.sub(advice, instead, problem)
    where = [called for each in rows[1:] or rows if (called := _called(each))]
    if control and (not rows or len(control.place) > len(rows[-1].place)):
        label = str(control.place[-1]).capitalize() if control.member else control.field.label
        return FormError(control.id, ", ".join([*where, label]), problem)
    if not rows:
        return None
    unshown = error.field.removeprefix(address(rows[-1].place)).strip(".")
    return FormError(rows[-1].id, ", ".join(filter(None, [*where, re.sub(r"\[\d+\]", "", unshown)])), problem)


def _called(row: FormRow) -> str:
    position = row.place[-1]
    if not isinstance(position, int):
        return row.title
    if row.place[:-1] == ("script",):
        return f"Step {position + 1} ({row.title})"
    if not row.is_listed:
        return row.title or "Dice"
    if row.title:
        return f"{row.title} {position + 1}"
    return row.controls[0].text[:60] or f"Row {position + 1}"
