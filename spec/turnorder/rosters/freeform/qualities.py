"""Sword Noir Qualities as people write them: `Fast +4 [Agl]`, `Fancy Footwork, Great (Agility)`."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

from turnorder.rosters.cell_text import by_spelling
from turnorder.rosters.freeform.columns import SPELLINGS
from turnorder.rosters.roster import located
from turnorder.sword_noir.character import KINDS, LADDER, RANK_OF, TRAITS, Kind, Quality, Rank
from turnorder.typed import is_number, plain, plain_dashes, tidy, whole
from turnorder.validation import MAX_NAME, InputError, check_name, shown, suggestion

TRAIT_WORDS = {word.lower(): str(trait) for trait in TRAITS for word in SPELLINGS[trait]}
RANK_WORDS = {str(rank): str(rank) for rank in LADDER}
RANK_WORDS |= by_spelling({"average": "av avg", "good": "gd", "great": "gt"})
_TAGS: dict[str, tuple[str, object]] = {
    **{word: ("trait", trait) for word, trait in TRAIT_WORDS.items()},
    **{word: ("rank", rank) for word, rank in RANK_WORDS.items()},
    **{kind: ("kind", kind) for kind in KINDS},
    "reserved": ("reserved", True),
}
_TOKEN = re.compile(r'"(?:[^"]|"")*"|“[^”]*”|\([^()]*\)|\[[^\[\]]*\]|[,;:\n]|\+?[^\s,;:(\[+]+|\S')
_PAUSES = (",", ":", "-", "\u2013", "\u2014")
_AFTER_A_QUALITY = ("/", "|", ".", "and", "&")
_MOST_TAGS = 6
_EXAMPLE = '"Fast +4 [Agility]"'

Tag = tuple[str, object]


def rank_of(cell: str) -> Rank:
    """A rank by name, by modifier, or both: "Great (+4)"."""
    words = str(whole(cell)) if is_number(cell) else plain(cell)
    for rank in LADDER:
        if set(_tags(words)) == {("rank", rank)}:
            return rank
    raise InputError(
        "",
        f"{shown(cell)} is not one rank. {suggestion(words, LADDER)} An even number from -6 to +8 also does.",
    )


def spelled(quality: Quality) -> str:
    """A Quality as text that reads back as the same Quality."""
    words = quality.name.split(" ")
    is_plain = all(word.isalpha() for word in words) and not _tags(words[0]) and not _tags(words[-1])
    quoted = '"' + quality.name.replace('"', '""') + '"'
    return str(quality) if is_plain else quoted + str(quality).removeprefix(quality.name)


@dataclass(slots=True)
class Phrase:
    """One Quality's words: its name, and what is said about it."""

    name: list[str]
    tags: list[Tag] = field(default_factory=list)
    is_ranked: bool = False
    """Whether a rank word that is still in its name belongs there, as in "Up to No Good, Good"."""

    def says(self, part: str) -> bool:
        return any(said == part for said, _ in self.tags)

    @property
    def is_attached(self) -> bool:
        """Whether it names a Trait, and is no Flaw."""
        return self.says("trait") and all(("rank", rank) not in self.tags for rank in LADDER[:3])


def phrases_in(cell: str) -> list[Phrase]:
    """The words of each Quality in a list."""
    phrases: list[Phrase] = []
    run: list[str] = []
    follows_on = False
    for token in [*_TOKEN.findall(cell), ";"]:
        if token == "•" or (token in _AFTER_A_QUALITY and run and not _is_word(run[-1]) and _tags(run[-1])):
            token = ";"
        if token == "\n" and not _ends_line(run, phrases[-1] if follows_on else None):
            continue
        if token not in (*_PAUSES, ";", "\n"):
            run.append(token)
            continue
        if run and not (follows_on and _continues(phrases[-1], run)):
            phrases.append(Phrase(run))
        follows_on = token != ";" and (follows_on or bool(run))
        run = []
    return [_peeled(phrase) for phrase in phrases]


def _ends_line(run: list[str], open_phrase: Phrase | None) -> bool:
    """A line end parts two Qualities only after a rank or a bracket. Elsewhere the line is just wrapped."""
    if not run or not _tags(run[-1]):
        return False
    if not _is_word(run[-1]):
        return len(run) > 1 or open_phrase is not None
    if open_phrase and len(run) < _MOST_TAGS and all(map(_tags, run)):
        return not _peeled(open_phrase).says(_tags(run[-1])[0][0])
    return any(map(_is_rank, run[max(1, len(run) - _MOST_TAGS) : -1]))


def _continues(phrase: Phrase, run: list[str]) -> bool:
    """Add the words after a comma to a Quality, unless they begin the next one."""
    if len(phrase.name) > MAX_NAME or len(phrase.tags) > _MOST_TAGS:
        return False
    if all(map(_tags, run)):
        phrase.tags += [tag for token in run for tag in _tags(token)]
        phrase.is_ranked |= any(map(_is_rank, run))
    elif _peeled(phrase).tags:
        return False
    else:
        phrase.name = [*phrase.name[:-1], phrase.name[-1] + ",", *run]
    return True


def _peeled(phrase: Phrase) -> Phrase:
    """Take what is said about a Quality off both ends of its name, and spare names such as "Quick Wit"."""
    phrase = Phrase(list(phrase.name), list(phrase.tags), phrase.is_ranked)
    name = phrase.name
    while name and len(phrase.tags) <= _MOST_TAGS and (tags := _tags(last := name[-1])):
        if _is_word(last) or last.isdigit():
            if _is_rank(last):
                in_name = phrase.is_ranked or (phrase.says("rank") and tags[0] not in phrase.tags)
            else:
                in_name = phrase.says(tags[0][0]) or not any(map(_is_rank, name[1:-1]))
            if in_name or len(name) == 1:
                break
        phrase.is_ranked |= _is_rank(last) and not re.match(r"\W*\d", last)
        name.pop()
        phrase.tags += tags
    if not phrase.says("rank"):
        while (
            1 < len(name) < MAX_NAME and _is_rank(name[0]) and not (phrase.says("rank") and _is_word(name[0]))
        ):
            phrase.tags += _tags(name.pop(0))
    return phrase


def _is_word(token: str) -> bool:
    return token[0].isalpha()


def _is_rank(token: str) -> bool:
    return any(part == "rank" for part, _ in _tags(token))


@lru_cache(maxsize=4096)
def _tags(token: str) -> tuple[Tag, ...]:
    """What a word or a bracket says about a Quality. Nothing, unless all of it is understood."""
    if token[:1] in ('"', "“"):
        return ()
    tags: list[Tag] = []
    for word in re.findall(r"[^\s,;:/()\[\]]+", plain(token)):
        if re.fullmatch(r"[-+]?\d{1,2}", word) and int(word) in RANK_OF:
            tags.append(("rank", RANK_OF[int(word)]))
        elif word in _TAGS:
            tags.append(_TAGS[word])
        else:
            return ()
    return tuple(tags)


def quality_of(phrase: Phrase, kind: Kind, warn: Callable[[str], None]) -> Quality | None:
    """Of `kind`, unless it says otherwise."""
    name = _name(phrase.name)
    if not name.strip():
        raise InputError("", f"a Quality has no name. Write each as in {_EXAMPLE}, with semicolons between.")
    with located(shown(name)):
        check_name("", name)
        said: dict[str, object] = {}
        for part, value in phrase.tags:
            if said.setdefault(part, value) != value:
                raise InputError("", f"its {part} is both {said[part]} and {value}. Keep one of them.")
        if "rank" not in said and kind in ("concept", "background"):
            warn(f"the {kind} {shown(name)} has no rank, and is skipped.")
            return None
        unquoted = " ".join(token for token in phrase.name[:MAX_NAME] if token[0] not in '"“')
        if "rank" not in said or re.search(r"\s[-+]\d+\b", plain_dashes(unquoted)):
            raise InputError(
                "",
                f"its rank is unclear. Write it as in {_EXAMPLE}, with an even number from -6 to +8 "
                "and a semicolon before the next.",
            )
        if "kind" not in said and kind == "quality" and said["rank"] in LADDER[: LADDER.index("average")]:
            warn(f"{shown(name)} is below Average, so it is taken as a Flaw.")
            kind = "flaw"
        if said.setdefault("kind", kind) == "quality" and "trait" not in said:
            raise InputError("", f"it names no Trait. Add the one that it is attached to, as in {_EXAMPLE}.")
        make: Callable[..., Quality] = Quality  # It checks its own fields.
        return make(name, **said)


def _name(tokens: list[str]) -> str:
    if len(tokens) == 1 and len(only := tokens[0]) > 1 and only[0] + only[-1] in ('""', "“”"):
        return only[1:-1].replace('""', '"')
    return tidy(" ".join(tokens))
