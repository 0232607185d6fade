"""Values as people type them, into a form or a spreadsheet. `parse` is the reverse of `Field.text`."""

import re
import unicodedata
from fractions import Fraction
from functools import lru_cache

from turnorder.fields import Field
from turnorder.validation import MAX_NAME, InputError, normal, shown

_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-"))
_COLOURS = re.compile(r"\x1b\[[\d;]{0,20}m")
_UNSEEN = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u00ad\u200b\ufeff\ud800-\udfff]")
_VULGAR = re.compile("[¼-¾⅐-⅞]")
_FOOTNOTE = re.compile("(?<=[0-9])[⁰¹²³⁴-⁹]+(?![⁄/])")
_DECIMAL = re.compile(r"[-+]?(\d{1,20}([.,]\d{0,20})?|[.,]\d{1,20})(e[-+]?\d{1,3})?", re.ASCII)
_MIXED = re.compile(r"(\d{1,9})[ +-]+(\d{1,3})/([1-9]\d{0,2})", re.ASCII)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_NOT_OF_A_WORD = re.compile(r"[\W_]+")

_YES = {"yes", "y", "true", "t", "x", "1", "1.0", "on", "✓", "✔", "☑", "✅", "☒", "[x]"}
_YES |= {"wahr", "ja", "vrai", "oui", "verdadero", "sí", "si"}
_NO = {"no", "n", "false", "f", "0", "0.0", "off", "none", "☐", "✗", "✘", "❌", "[ ]"}
_NO |= {"falsch", "nein", "faux", "non", "falso"}
_LACKING = {"blind", "deaf", "anosmic"}
_UNSET = {"none", "no", "untrained", "default"}


def parse(field: Field, text: str) -> object:
    """The value that is typed for a field. An empty text is its default, and its dataclass checks the range.

    >>> parse(Field("Speed", "", kind="number"), "6¼")
    6.25
    >>> parse(Field("Dice", "", kind="whole", many=True), "3, 5")
    (3, 5)
    """
    try:
        if not text.strip() or (field.kind not in ("name", "text") and is_dash(text)):
            if field.required and not field.many:
                raise InputError("", "it is empty. Fill it in.")
            return () if field.many and not field.optional else field.default
        if not (field.many or field.or_many):
            return _one(field, text)
        parts = re.split("[,;]" if field.kind in ("name", "choice") else r"[\s,;]", text)
        values = tuple(_one(field, each) for each in parts if each.strip())
        return values[0] if field.or_many and len(values) == 1 else values
    except InputError as error:
        raise error.inside(field.key) from None


def _one(field: Field, text: str) -> object:
    match field.kind:
        case "sense" if plain(text) in _LACKING or (is_no(text) and not is_number(text)):
            return False
        case "whole" if plain(text) in _UNSET and not (field.required or field.many):
            return field.default
        case "whole" | "sense":
            return whole(text)
        case "number":
            return int(value) if (value := number(text)).denominator == 1 else float(value)
        case "flag":
            return yes(text)
        case "choice":
            return next((each for each in field.choices if key(each) == key(text)), text.strip())
        case "name":
            return text.strip()
    return text


def visible(text: str) -> str:
    """Without control characters, or a terminal's colour codes."""
    return _UNSEEN.sub("", _COLOURS.sub("", text))


def tidy(text: str) -> str:
    """One line, with single spaces, composed accents and nothing that cannot be seen."""
    return normal(" ".join((text if text.isprintable() else visible(text)).split()))


def plain_dashes(text: str) -> str:
    return text.translate(_DASHES)


def plain(text: str) -> str:
    """A short value in lower case, with typographic forms undone and no closing full stop."""
    return _plain(text[:MAX_NAME])


@lru_cache(maxsize=4096)
def _plain(text: str) -> str:
    if text.isascii():
        return tidy(text).lower().rstrip(".")
    spaced = _VULGAR.sub(r" \g<0>", _FOOTNOTE.sub("", text))
    return plain_dashes(tidy(unicodedata.normalize("NFKC", spaced))).replace("⁄", "/").lower().rstrip(".")


def key(text: str) -> str:
    """Only the letters and digits of a word, so that "Basic Speed" and `basic_speed` are one."""
    return _NOT_OF_A_WORD.sub("", plain(text))


def is_dash(text: str) -> bool:
    """Whether a cell says that there is nothing to put in it."""
    return plain(text) in ("-", "--", "---", "n/a", "na")


def is_number(text: str) -> bool:
    return bool(_DECIMAL.fullmatch(plain(text)) or _MIXED.fullmatch(plain(text)))


def is_no(text: str) -> bool:
    return plain(text) in _NO


def number(text: str) -> Fraction:
    """A number, exactly.

    >>> {float(number(text)) for text in ("6.25", "6,25", "6 1/4", "6¼")}
    {6.25}
    """
    spelled = plain(text)
    if mixed := _MIXED.fullmatch(spelled):
        return int(mixed[1]) + Fraction(int(mixed[2]), int(mixed[3]))
    if spelled.startswith("="):
        raise InputError("", f"{shown(text)} is a formula, and formulas are never run. Put its result there.")
    if not _DECIMAL.fullmatch(spelled):
        raise InputError("", f"{shown(text)} is not a number. Write one number, in digits.")
    if "," in spelled:
        _refuse_thousands(spelled)
    return Fraction(spelled.replace(",", "."))


def whole(text: str) -> int:
    _refuse_thousands(plain(text))
    value = number(text)
    if value.denominator != 1:
        raise InputError("", f"{shown(text)} is not a whole number. Round it.")
    return int(value)


def _refuse_thousands(spelled: str) -> None:
    if found := _THOUSANDS.fullmatch(spelled):
        raise InputError(
            "",
            f'{shown(spelled)} is ambiguous: "{found[1]}" could mark decimals or thousands. '
            "Write thousands with no mark, and decimals with a point.",
        )


def yes(text: str) -> bool:
    if plain(text) in _YES:
        return True
    if is_no(text) or is_dash(text):
        return False
    raise InputError("", f'{shown(text)} is neither yes nor no. Write "yes" or "no", or leave it empty.')
