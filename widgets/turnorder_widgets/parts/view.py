"""A widget whose HTML Python renders, and whose browser half only patches it in and reports events.

Only this module ties a view to ipywidgets, through the few methods that `widgets/stubs` gives `AnyWidget`.
"""

import asyncio
import sys
import threading
import traceback
from collections.abc import Callable, Coroutine, Mapping, Sequence
from functools import cached_property

import traitlets
from anywidget import AnyWidget
from markupsafe import Markup
from typing_extensions import override

from turnorder.validation import MAX_BYTES, InputError
from turnorder_widgets.parts.actions import actions_of, is_action, perform
from turnorder_widgets.parts.effects import Effects
from turnorder_widgets.parts.inbox import MAX_AT_ONCE, Inbox
from turnorder_widgets.parts.markup import script, stylesheet
from turnorder_widgets.parts.panel import Panel
from turnorder_widgets.parts.traits import Checked, check_keywords

_BUG = "Something went wrong inside Turn Order. The details are in the terminal that started it."


class View(Panel, Effects, AnyWidget):
    """Subclasses set their state and `panels`, call `super().__init__(**keywords)`, and define `render`.

    A change to any `Checked` trait redraws the view. A browser can set one only if it is tagged `sync`.
    """

    # What a browser starts from. Changed in place, so that ipywidgets does not send all of it each time.
    _page = traitlets.Dict().tag(sync=True)
    _revision = 0
    """Counts the drawings, so it is 0 until the view is ready."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if taken := [name for name, value in vars(cls).items() if is_action(value) and hasattr(View, name)]:
            raise TypeError(f"Every widget has a {taken[0]} of its own. Give the action another name.")

    def __init__(self, **keywords: object) -> None:
        check_keywords(self, keywords)
        Effects.__init__(self)
        self._actions = actions_of(self.all_panels())
        # JupyterLab may deliver messages on another thread than the one that runs background tasks.
        self._turn = threading.RLock()
        self._changing = False
        self._watched = False
        self._inbox = Inbox()
        self._tasks: set[asyncio.Task[None]] = set()
        self._polls: list[Callable[[], bool]] = []
        self._regions: dict[str, str] = {}
        page = {"regions": self._regions, "revision": 0, "limits": [MAX_BYTES, MAX_AT_ONCE]}
        AnyWidget.__init__(self, _page=page, **keywords)
        self._regions.update(self.render())
        self._page["revision"] = self._revision = 1
        self.send_state("_page")

    # anywidget asks for these two. The static site has them as files, and is spared making them.
    @cached_property
    def _css(self) -> str:
        return stylesheet(*self.files("styles"))

    @cached_property
    def _esm(self) -> str:
        return script(*self.files("scripts"))

    def render(self) -> Mapping[str, Markup]:
        """The HTML of each region. `main` is the whole view; others fill its `data-region` elements."""
        raise NotImplementedError

    def first_state(self) -> dict[str, object]:
        """All that a page needs to show it while ipywidgets' own scripts load."""
        return {"_esm": self._esm, "_css": self._css, "_page": self._page}

    def refresh(self) -> None:
        """Show a change that no action made. After an action this happens by itself."""
        with self._turn:
            if not self._changing:
                self._publish({})

    @override
    def notify_change(self, change: traitlets.Bunch) -> None:
        if not self._revision or not isinstance(getattr(type(self), change["name"], None), Checked):
            return super().notify_change(change)
        with self._turn:
            # Observers may change other traits, and one drawing serves for all.
            outer, self._changing = self._changing, True
            try:
                return super().notify_change(change)
            finally:
                self._changing = outer
                self.refresh()

    def show_error(self, error: InputError) -> None:
        """Report an action's bad input. Override this to show it beside its field instead."""
        self.toast(str(error), "bad")

    def spawn(self, work: Coroutine[object, object, None]) -> Callable[[], object]:
        """Run a coroutine in the background, and return what cancels it. With no event loop, run it now."""

        async def guarded() -> None:
            try:
                await work
            except Exception as error:
                self._report(error)
            self.refresh()

        try:
            task = asyncio.get_running_loop().create_task(guarded())
        except RuntimeError:
            asyncio.run(guarded())
            return lambda: None
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: work.close())
        return lambda: task.get_loop().call_soon_threadsafe(task.cancel)

    def every(self, seconds: float, poll: Callable[[], bool]) -> None:
        """Call `poll` until the view is closed, and redraw whenever it says that something changed."""

        async def repeat() -> None:
            failing = False
            while True:
                await asyncio.sleep(seconds)
                with self._turn:
                    try:
                        if poll():
                            self.refresh()
                        failing = False
                    except Exception as error:
                        if not failing:
                            self._report(error)
                            self.refresh()
                        failing = True

        self._polls.append(poll)
        try:
            asyncio.get_running_loop()
        except RuntimeError:
            return
        self.spawn(repeat())

    @override
    def close(self) -> None:
        # Also called on collection, when `__init__` may not have finished.
        for task in tuple(getattr(self, "_tasks", ())):
            if not task.get_loop().is_closed():
                task.get_loop().call_soon_threadsafe(task.cancel)
        super().close()

    @override
    def _handle_msg(self, msg: Mapping[str, object]) -> None:
        """Narrower than ipywidgets' own: a browser changes a view only by its actions and synced traits."""
        match msg:
            case {"content": {"data": {"method": "request_state"}}}:
                self.send_state()
            case {"content": {"data": {"content": {"id": str()} as message}}, "buffers": list(buffers)}:
                self._receive(message, buffers)
            case {"content": {"data": {"method": "update", "state": dict(state)}}}:
                self._take({name: it for name, it in state.items() if self._is_open_to_browser(name)})

    def _is_open_to_browser(self, name: str) -> bool:
        trait = getattr(type(self), name, None)
        return isinstance(trait, Checked) and "sync" in trait.metadata and not trait.read_only

    def _take(self, state: Mapping[str, object]) -> None:
        """Values that the browser has set, as `jslink` does. If one is refused, it is sent the true ones."""
        try:
            self.set_state(state)
        except Exception as error:
            self.send_state(state.keys())
            self._report(error)
            self.refresh()

    def _receive(self, message: Mapping[str, object], buffers: Sequence[memoryview]) -> None:
        with self._turn:
            reply: dict[str, object] = {"ack": message["id"], "ok": False}
            self._changing = self._watched = True
            try:
                if self._inbox.is_late(message):
                    reply["late"] = True
                elif "hello" in message:
                    if message["hello"] != self._revision:
                        reply["regions"] = self._regions
                elif "offset" in message:
                    self._inbox.keep(message["offset"], buffers)
                else:
                    perform(self._actions, *self._inbox.open(message))
                reply["ok"] = True
            except Exception as error:
                self._report(error)
            finally:
                self._changing = False
                self._publish(reply, redraw="action" in message)

    def _publish(self, reply: dict[str, object], *, redraw: bool = True) -> None:
        changed = {}
        if redraw:
            try:
                changed = {
                    name: html for name, html in self.render().items() if self._regions.get(name) != html
                }
            except Exception as error:
                self._report(error)
        if changed:
            self._regions.update(changed)
            self._revision += 1
            self._page["revision"] = self._revision
        # Until a browser has said hello, effects wait for it, and regions reach it in `_page`.
        if self._watched and (reply or changed or self._effects):
            effects, self._effects = self._effects, []
            self.send({"regions": changed, "effects": effects, **reply})

    def _report(self, error: Exception) -> None:
        if isinstance(error, InputError):
            self.show_error(error)
        else:
            self._report_bug(error)

    def _report_bug(self, error: Exception) -> None:
        traceback.print_exception(error, file=sys.__stderr__)
        self.toast(_BUG, "bad")
