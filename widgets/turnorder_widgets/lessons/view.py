"""The widgets: the whole course, and one lesson by itself."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import ClassVar
from urllib.parse import parse_qsl, urlencode

import traitlets
from markupsafe import Markup, escape
from typing_extensions import override

from turnorder.choices import Choices
from turnorder.games import READINGS, AnyReadings, checked_readings, departures
from turnorder.house_rules import HouseRule, one_of_each
from turnorder.ruling import listed
from turnorder.validation import InputError, check_choice
from turnorder_widgets.lessons.course import COURSE, topic_called
from turnorder_widgets.lessons.explorable import Chosen, Explorable, Topic
from turnorder_widgets.lessons.practice import Practice
from turnorder_widgets.parts import Checked, View, action
from turnorder_widgets.parts.charts import CHART_STYLES
from turnorder_widgets.parts.guess import GUESS_STYLES, guess_html
from turnorder_widgets.parts.links import shared_link, site

_FOLDED = ("numbers", "working")


def rich(words: str) -> Markup:
    """A lesson's words as HTML."""
    stressed = re.sub(r"\*\*(.+?)\*\*", r"<strong>\1</strong>", str(escape(words)))
    return Markup(re.sub(r"\b_(.+?)_\b", r"<dfn>\1</dfn>", stressed))


class _Classroom(View):
    styles = (CHART_STYLES, GUESS_STYLES, "lessons.css")
    whole_course: ClassVar[bool]
    _projector = False

    readings = Checked[AnyReadings]()

    def __init__(
        self,
        topic: Topic,
        /,
        *,
        readings: AnyReadings | None = None,
        house_rules: Collection[HouseRule] = (),
        **keywords: object,
    ) -> None:
        self._topic = topic
        self._house_rules = one_of_each(house_rules)
        self._unfolded: set[str] = set()
        self._drawn: dict[str, object] = {}
        super().__init__(readings={} if readings is None else readings, **keywords)

    @traitlets.validate("readings")
    def _with_house_rules(self, proposal: traitlets.Bunch) -> object:
        if isinstance(given := proposal["value"], Choices):
            return given.of(given, self._house_rules)
        return checked_readings(given, self._house_rules)

    @property
    def _chosen(self) -> Chosen:
        return departures(checked_readings(self.readings))

    @override
    def render(self) -> dict[str, Markup]:
        topic, chosen = self._topic, self._chosen
        topic.use(chosen)
        regions = self._lesson_regions(topic) if isinstance(topic, Explorable) else {}
        regions["address"] = Markup('<i hidden data-query="{}"></i>').format(urlencode(self._link))
        for name, control in topic.controls.items():
            if self._is_stale(f"control-{name}", control, value := getattr(topic, name)):
                regions[f"control-{name}"] = self.template("control.html", control=control, value=value)
        if not isinstance(topic, Explorable):
            self._drawn.pop("main", None)
            regions["main"] = self._frame("practice.html")
        elif self._is_stale("main", topic, chosen, self._projector):
            regions["main"] = self._frame(
                "lesson.html", charts=[it for it in regions if it.startswith("chart")]
            )
        return regions

    def _lesson_regions(self, lesson: Explorable) -> dict[str, Markup]:
        regions = {f"chart-{number}": each for number, each in enumerate(lesson.charts())}
        regions["sentence"] = rich(lesson.sentence())
        for part in _FOLDED:
            unfolded = part in self._unfolded
            regions[part] = self.template(f"{part}.html", topic=lesson) if unfolded else Markup()
        guessed, moved = lesson.guessed, lesson.moved_since_guess()
        if guessed is None:
            regions["guess"] = guess_html(lesson.asked, lesson.choices, (), None)
        else:
            why = rich(guessed.answer.explanation)
            can_show = not moved or lesson.settings == {**guessed.settings, **guessed.answer.shown_by}
            regions["guess"] = guess_html(lesson.asked, lesson.choices, guessed.right, guessed.choice, why)
            regions["guess"] += self.template(
                "guessed.html", moved=moved and listed(moved), can_show=can_show
            )
        return regions

    def _is_stale(self, region: str, *drawn_from: object) -> bool:
        """Whether a region needs drawing again. A slider leaves most of the page as it was."""
        before, self._drawn[region] = self._drawn.get(region), drawn_from
        return before != drawn_from

    def _frame(self, body: str, **values: object) -> Markup:
        shared = {"topic": self._topic, "course": COURSE, "projector": self._projector, "rich": rich}
        offered = [(it.reading, it) for it in self._house_rules if it.reading in self._topic.consults]
        switches = dict.fromkeys([*offered, *self._chosen.items()])
        shared |= {"chosen": self._chosen, "switches": switches, "readings": READINGS}
        return self.template("frame.html", body=body, **shared, **values)

    @property
    def _link(self) -> dict[str, str]:
        readings = {name: str(choice) for name, choice in self._chosen.items()}
        return self._topic.link | readings | ({"projector": "1"} if self._projector else {})

    @property
    def _lesson(self) -> Explorable:
        if not isinstance(self._topic, Explorable):
            raise InputError("", "That belongs to a lesson, not to practice. Open a lesson first.")
        return self._topic

    @action
    def adjust(self, name: str, value: object) -> None:
        self._topic.adjust(name, value)

    @action
    def press(self, button: str) -> None:
        check_choice("", button, self._lesson.buttons, "a button of this lesson")
        self._lesson.press(button)

    @action
    def guess(self, option: str) -> None:
        self._lesson.guess(option)
        self.focus("#show-me")

    @action
    def show_me(self) -> None:
        if guessed := self._lesson.guessed:
            self._lesson.set_to(guessed.answer.shown_by)
            self.reveal(".stage")

    @action
    def guess_again(self) -> None:
        self._lesson.guessed = None
        self.focus(".guess button")

    @action
    def start_over(self) -> None:
        self._lesson.set_to(self._lesson.opening)
        self._lesson.start_again()
        self.focus(".guess button")

    @action
    def use_reading(self, name: str, value: str) -> None:
        self.readings = departures(checked_readings({**self._chosen, name: value}, self._house_rules))

    @action
    def switch_reading(self, name: str, option: str, value: object) -> None:
        check_choice("", name, READINGS, "a reading")
        self.use_reading(name, option if value else READINGS[name].options[0].name)

    @action
    def unfold(self, part: str, value: object) -> None:
        check_choice("", part, _FOLDED, "a part of a lesson")
        (self._unfolded.add if value else self._unfolded.discard)(part)

    @action
    def answer(self, option: str) -> None:
        self._practice.answer(option)
        self.focus("#next-question")

    @action
    def next_question(self) -> None:
        self._practice.move_on()
        self.focus("#asked")

    @property
    def _practice(self) -> Practice:
        if not isinstance(self._topic, Practice):
            raise InputError("", "That belongs to practice. Open it first.")
        return self._topic


class Lesson(_Classroom):
    """One lesson by itself, by name or number, such as `Lesson("clumsy-knight", knight=12, load=2)`.

    Each of its settings is a trait, to read, set, observe or link, and so is `readings`. Those may name any
    of `house_rules`, each of which also gets a switch. It takes ipywidgets' keywords too.
    """

    whole_course = False

    def __init__(
        self,
        name: str | int,
        /,
        *,
        readings: AnyReadings | None = None,
        house_rules: Collection[HouseRule] = (),
        **settings: object,
    ) -> None:
        topic = topic_called(name)()
        traits = {key: Checked(it.checked, it.default).tag(sync=True) for key, it in topic.controls.items()}
        self.add_traits(**traits)
        topic.holder = self
        self.observe(lambda _: topic.adjusted(), list(traits))
        super().__init__(topic, readings=readings, house_rules=house_rules, **settings)
        topic.opening = topic.settings


class Lessons(_Classroom):
    """The whole course, with `readings` and `house_rules` as for `Lesson`.

    `link` holds the parameters of an address. Its mistakes are shown, not raised.
    """

    whole_course = True
    scripts = ("address.js",)

    def __init__(self, link: Mapping[str, str] | None = None, **keywords: object) -> None:
        self._visited: dict[str, Topic] = {}
        topic, mistakes = self._follow(link or {})
        topic.opening = topic.settings
        super().__init__(topic, **keywords)  # type: ignore[arg-type]  # It checks them.
        self._warn_of([*mistakes, *self._follow_readings(link or {})])

    def _topic_called(self, name: str) -> Topic:
        """As it was left, if it has been open before."""
        kind = topic_called(name)
        if kind.name not in self._visited:
            self._visited[kind.name] = kind()
        return self._visited[kind.name]

    def _follow(self, link: Mapping[str, str]) -> tuple[Topic, list[InputError]]:
        self._projector = link.get("projector") == "1"
        try:
            topic = self._topic_called(link.get("lesson", "1"))
        except InputError as error:
            return self._topic_called("1"), [error]
        return topic, topic.follow(link)

    def _follow_readings(self, link: Mapping[str, str]) -> Iterator[InputError]:
        for name in filter(link.__contains__, READINGS):
            try:
                self.use_reading(name, link[name])
            except InputError as error:
                yield error

    def _warn_of(self, mistakes: Sequence[InputError]) -> None:
        if mistakes:
            self.toast("\n".join(["Part of this link was ignored.", *map(str, mistakes)]), "warn")

    def _open(self, topic: Topic) -> None:
        if topic is not self._topic:
            self._topic = topic
            self._unfolded.clear()
        self.focus("h1")
        self.reveal(".course")

    @action
    def go(self, name: str) -> None:
        left, before = self._topic, self._link
        self._open(self._topic_called(name))
        if self._topic is not left:
            self.set_query(before)
            self.set_query(self._link, push=True)

    @action
    def pick(self, value: str) -> None:
        self.go(value)

    @action
    def revisit(self, query: str) -> None:
        """The browser's Back or Forward."""
        if (link := dict(parse_qsl(query))) != self._link:
            topic, mistakes = self._follow(link)
            self._open(topic)
            self.readings = {}
            self._warn_of([*mistakes, *self._follow_readings(link)])

    @action
    def project(self) -> None:
        self._projector = not self._projector

    @action
    def copy_link(self) -> None:
        done = "Copied a link to this lesson, as it is set now."
        if site() and any(isinstance(it, HouseRule) for it in self._chosen.values()):
            done = "Copied a link to this lesson. The site has no house rules, so it opens without yours."
        self.copy(shared_link("lessons", self._link), done)
