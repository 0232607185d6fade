"""The Fantasy Grounds layout, which GCS and GCA fill in from a text template."""

import html
import re
from xml.etree.ElementTree import Element

from turnorder.gurps.combatant import MAX_ENCUMBRANCE
from turnorder.rosters.freeform.skills import skills_in
from turnorder.rosters.freeform.trait_lists import traits_in
from turnorder.rosters.roster import Draft
from turnorder.rosters.sheets.documents import check_rows, parse_xml
from turnorder.rosters.sheets.sheet import Sheet, priced
from turnorder.rosters.sheets.skills import Skill
from turnorder.rosters.traits import Listed, may_matter
from turnorder.typed import is_no, is_number, tidy
from turnorder.validation import InputError, shown

_SKILL_LISTS = ("skilllist", "abilitieslist")
_SKILL_TAGS = ("name", "level", "type", "relativelevel", "points")
_TRAIT_LISTS = ("adslist", "disadslist", "perkslist", "quirkslist")

_NOT_TRAITS = re.compile(r"^ *(?:notes?|skills|class|equipment|gear):.*", re.IGNORECASE | re.MULTILINE)
_LARGEST_REPAIRED = 1_000_000
_FREE_TEXT = re.compile(
    r'(<(\w+) type="(?:string|formattedtext)">)((?:(?!<\w+ type=").)*?)(</\2>)', re.DOTALL
)
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f]")
_STRAY_AMPERSAND = re.compile(r"&(?!(amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)")


def parse(text: str, draft: Draft) -> Element:
    """The templates escape nothing, so a note with "&" or "<" in it breaks the XML. Repair that much."""
    try:
        return parse_xml(text)
    except InputError as error:
        if not error.field or len(text) > _LARGEST_REPAIRED:  # Only a fault of syntax has a line.
            raise
        draft.warn(f"The XML is malformed ({error.field}), and was read by taking stray markup as text.")
    repaired = _FREE_TEXT.sub(_escaped, text)
    return parse_xml(_STRAY_AMPERSAND.sub("&amp;", _CONTROLS.sub("", repaired)))


def _escaped(found: re.Match[str]) -> str:
    words = re.sub(r"&#\d{9,};?", "", found[3])
    return found[1] + html.escape(html.unescape(words)) + found[4]


def characters_in(root: Element) -> list[Element]:
    """One that was exported alone, or the records of a module or a campaign."""
    groups = [group for group in root if group.tag in ("character", "npc", "charsheet")]
    return [each for group in groups for each in group.findall(".//attributes/basicspeed/../..") or [group]]


def read(character: Element, draft: Draft) -> Sheet:
    marks = [character.findtext(f"encumbrance/enc_{n}", "").strip() for n in range(MAX_ENCUMBRANCE + 1)]
    marked = [level for level, mark in enumerate(marks) if mark and not is_no(mark)]
    if len(marked) > 1:
        raise InputError("encumbrance", "more than one level is marked as current. Export it again.")
    remarks: list[str] = []
    scores = {score.tag: score.text for score in character.iterfind("attributes/*")}
    if tidy(scores.get("perception") or "") == "0" != tidy(scores.get("intelligence") or ""):
        del scores["perception"]
        remarks.append("Per is 0, and is taken as not given.")
    # An NPC has only Move, as free text. A character's is after the load.
    move = tidy(scores.pop("move", None) or "")
    if move and not scores.get("basicmove") and not any(marked):
        scores.pop("basicmove", None)
        scores["move"] = first[0] if (first := re.match(r"\d{1,6}\b", move)) else None
        if not is_number(move):
            remarks.append(
                f"Move is {shown(move)}, and is {'taken as ' + first[0] if first else 'not read'}."
            )
    rows = [row for group in _TRAIT_LISTS for row in character.iterfind(f"traits/{group}/*")]
    skills = [row for group in _SKILL_LISTS for row in character.iterfind(f"abilities/{group}/*")]
    check_rows(max(len(rows), len(skills), len(scores)))
    traits = priced([(_trait(row), row.findtext("points")) for row in rows], remarks)
    if (description := character.find("traits/description")) is not None:
        text = re.sub(r"\\[rn]|\r", "\n\n", "\n\n".join(description.itertext()))
        draft.count_lists({"traits": text})
        traits += traits_in(_NOT_TRAITS.sub("", text))
        unread = (line for line in _NOT_TRAITS.findall(text) if may_matter(line) or skills_in(line))
        remarks += [f"the line {shown(tidy(line))} is not read. Type in what applies." for line in unread]
    name, load = character.findtext("name", ""), marked[0] if marked else None
    dodge = character.findtext("combat/dodge")
    return Sheet(name, scores, traits, [*map(_skill, skills)], load, remarks=remarks, dodge=dodge)


def _trait(row: Element) -> Listed:
    notes = (text for tag in ("notes", "text") for note in row.iterfind(tag) for text in note.itertext())
    return Listed(row.findtext("name", ""), modifiers=" ".join(notes))


def _skill(row: Element) -> Skill:
    name, level, based_on, relative, points = (row.findtext(tag, "") for tag in _SKILL_TAGS)
    return Skill(name, level, based_on, relative, points)
