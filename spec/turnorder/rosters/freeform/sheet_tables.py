"""One character's sheet set out as tables, under headers such as "Attribute | Score | Cost"."""

import re
from collections.abc import Iterable, Iterator, Sequence

SCORE_HEADING = "score|value|level|lvl|effective|final|total"

_ATTRIBUTE = r"(?:attribute|stat|characteristic|secondary)s?"
_LISTED = r"(?:trait|(?:dis)?advantage|skill)s?"
_NUMBER = re.compile(rf"(?:skill )?(?:{SCORE_HEADING}|cost|points|pts|cp)\b")
_ITEM, _SCORE, _ASIDE = "• {}", "{}", "[{}]"


def heads_attributes(cells: Sequence[str]) -> bool:
    """Such a table would otherwise be read as a roster on its side, of a character called Score."""
    first, *others = (cell.strip().lower() for cell in cells[:3])
    return bool(re.fullmatch(_ATTRIBUTE, first)) and any(map(_NUMBER.match, others))


def as_lists(lines: Iterable[str]) -> Iterator[str]:
    """Line for line, with each such table as a stat block would list it: "• Stealth 15 [4]"."""
    forms: list[str] = []
    for line in lines:
        cells = [cell.strip(" *[]") for cell in re.split(r"[|\t]", line.strip().removeprefix("|"))]
        first, *others = (cell.lower() for cell in cells)
        if re.fullmatch(f"name|{_ATTRIBUTE}|{_LISTED}", first) and any(map(_NUMBER.match, others)):
            forms = [_form(heading, first) for heading in (first, *others)]
            last = max(n for n, form in enumerate(forms) if form != _ASIDE or not n)
            forms[:last] = [form.replace(_ASIDE, "") for form in forms[:last]]  # A cost would hide the score.
            yield f"{first.rstrip('s').title()}s:" if re.fullmatch(_LISTED, first) else ""
        elif forms := forms if cells[1:] else []:
            row = " ".join(form.format(it) for form, it in zip(forms, cells, strict=False) if it.strip(":-"))
            yield row.replace("• Name ", "Name: ")
        else:
            yield line


def _form(heading: str, first: str) -> str:
    """Two tables may stand side by side."""
    if heading == first or (re.fullmatch(_ATTRIBUTE, first) and re.fullmatch(_ATTRIBUTE, heading)):
        return _ITEM
    return _SCORE if re.match(rf"(?:skill )?(?:{SCORE_HEADING})|rel|rsl", heading) else _ASIDE
