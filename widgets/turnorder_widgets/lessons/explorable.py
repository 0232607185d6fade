"""What a lesson is made of. In all its words, `**this**` is stressed and `_this_` is a term being defined."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from types import SimpleNamespace
from typing import ClassVar, Self, TypeVar

from markupsafe import Markup

from turnorder import choices, gurps, sword_noir
from turnorder.frozen import FrozenDict
from turnorder.ruling import Reason, Rule
from turnorder.validation import InputError, check_choice
from turnorder_widgets.lessons.controls import Choice, Setting, spelled
from turnorder_widgets.lessons.odds import CACHE
from turnorder_widgets.parts import Panel

T = TypeVar("T")
AnyTopic = TypeVar("AnyTopic", bound="Topic")

Settings = Mapping[str, Setting]
Chosen = Mapping[str, choices.Choice]

USUAL: Chosen = FrozenDict()


@dataclass(frozen=True)
class Answer:
    """To a lesson's guess, at the settings and readings in force. No answer key is written down."""

    scores: Sequence[Fraction | int]
    """For each choice, how good the rules find it. Those with the highest are right."""
    explanation: str
    shown_by: Settings
    """The settings that the question names, at the values which show the answer."""


@dataclass(frozen=True)
class Guessed:
    """A guess as it was marked."""

    choice: str
    right: tuple[str, ...]
    answer: Answer
    settings: Settings


@dataclass(frozen=True)
class Table:
    """A chart in words and numbers. The first cell of each row names it."""

    caption: str
    head: Sequence[object]
    rows: Sequence[Sequence[object]]


class Topic(Panel):
    """A stop on the course, with whatever controls its class declares."""

    name: ClassVar[str]
    """As links and notebooks spell it."""
    title: ClassVar[str]
    controls: ClassVar[dict[str, Choice[int] | Choice[str] | Choice[bool]]]
    consults: ClassVar[tuple[str, ...]] = ()
    """The readings that it follows."""

    def __init_subclass__(cls) -> None:
        cls.controls = {name: each for name, each in vars(cls).items() if isinstance(each, Choice)}

    def __init__(self, readings: Chosen = USUAL, /, **settings: Setting) -> None:
        self.readings = FrozenDict(readings)
        """Those of `consults` that are not at their defaults."""
        self.opening = {name: control.default for name, control in self.controls.items()} | settings
        """The settings that a link or a notebook gave it."""
        self.holder: object = SimpleNamespace(**self.opening)
        """What has its settings as attributes. A widget puts itself here, and they are then its traits."""

    @property
    def gurps(self) -> gurps.Readings:
        return _by_game(self.readings)[0]

    @property
    def noir(self) -> sword_noir.Readings:
        return _by_game(self.readings)[1]

    def use(self, readings: Chosen) -> None:
        if (own := {name: it for name, it in readings.items() if name in self.consults}) != self.readings:
            self.readings = FrozenDict(own)
            self.start_again()

    def adjust(self, name: str, value: object) -> None:
        check_choice("", name, self.controls, f"a setting of {self.name}")
        if (value := self.controls[name].checked(value)) != getattr(self, name):
            setattr(self.holder, name, value)
            self.adjusted()

    def adjusted(self) -> None:
        """Forget what belonged to the settings as they were."""

    def start_again(self) -> None:
        self.adjusted()

    def follow(self, link: Mapping[str, str]) -> list[InputError]:
        """Take what a link gets right, and return what it gets wrong."""
        mistakes = []
        for name in filter(link.__contains__, self.controls):
            try:
                self.adjust(name, link[name])
            except InputError as error:
                mistakes.append(error)
        return mistakes

    @property
    def settings(self) -> dict[str, Setting]:
        return {name: getattr(self, name) for name in self.controls}

    def but(self, **changes: Setting) -> Self:
        return type(self)(self.readings, **self.settings | changes)

    @property
    def link(self) -> dict[str, str]:
        """Every setting is written out, so that a link outlives a change of defaults."""
        return {"lesson": self.name} | {name: spelled(value) for name, value in self.settings.items()}


@lru_cache
def _by_game(chosen: FrozenDict[str, choices.Choice]) -> tuple[gurps.Readings, sword_noir.Readings]:
    of_noir = {it.name: chosen[it.name] for it in sword_noir.READINGS if it.name in chosen}
    of_gurps = {name: choice for name, choice in chosen.items() if name not in of_noir}
    return gurps.Readings.of(of_gurps), sword_noir.Readings.of(of_noir)


def cached(method: Callable[[AnyTopic], T]) -> Callable[[AnyTopic], T]:
    """For a method whose answer depends on the settings and readings alone."""
    kept: Callable[..., T] = lru_cache(CACHE)(lambda kind, chosen, **given: method(kind(chosen, **given)))
    return lambda topic: kept(type(topic), topic.readings, **topic.settings)


class Explorable(Topic, ABC):
    """One question, a guess, and the controls that answer it."""

    game: ClassVar[str] = "GURPS"
    question: ClassVar[str]
    story: ClassVar[tuple[str, ...]]
    """True under any readings."""
    usually: ClassVar[tuple[str, ...]] = ()
    """The rest of the story. Like `rules` and `remember`, it may be true only under the default readings."""
    asked: ClassVar[str]
    choices: ClassVar[tuple[str, ...]]
    """The guess. It is about the settings on screen, except for those that it names."""
    alt_text: ClassVar[str]
    """What the charts show, for those who cannot see them."""
    stacked: ClassVar[bool] = False
    """Whether the charts stand one above another."""
    rules: ClassVar[tuple[Rule, ...]]
    remember: ClassVar[str]
    buttons: ClassVar[Mapping[str, str]] = {}
    """Labels by name, for a lesson that defines `press`."""

    guessed: Guessed | None = None

    @abstractmethod
    def answer(self) -> Answer: ...

    @abstractmethod
    def charts(self) -> Sequence[Markup]: ...

    @abstractmethod
    def sentence(self) -> str:
        """The current numbers. The first one stressed is the one that the lesson is about."""

    @abstractmethod
    def numbers(self) -> Table: ...

    @abstractmethod
    def working(self) -> Sequence[Reason]:
        """The specification's own explanation of the current settings."""

    def press(self, button: str) -> None:
        raise NotImplementedError

    def guess(self, choice: str) -> None:
        check_choice("", choice, self.choices, "one of the guesses")
        answer = self.answer()
        right = (
            it for it, score in zip(self.choices, answer.scores, strict=True) if score == max(answer.scores)
        )
        self.guessed = Guessed(choice, tuple(right), answer, self.settings)

    def moved_since_guess(self) -> list[str]:
        """Each setting that has changed since the guess was marked, as it was then."""
        then = self.guessed.settings if self.guessed else {}
        moved = (self.controls[name] for name, value in then.items() if value != getattr(self, name))
        return [f"“{control.label}” at {control.words(then[control.name])}" for control in moved]

    def start_again(self) -> None:
        self.guessed = None
        self.adjusted()

    def set_to(self, settings: Settings) -> None:
        for name, value in settings.items():
            self.adjust(name, value)


def best_change(now: Fraction | int, changed: Sequence[Fraction | int]) -> list[Fraction | int]:
    """Scores for some changes, and then for "none of them", which is right just where none does better."""
    return [*changed, now + (max(changed) <= now)]


def first_best(scores: Sequence[Fraction | int]) -> int:
    return scores.index(max(scores))
