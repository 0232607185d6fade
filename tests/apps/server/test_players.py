"""The player view's feed, on the GM's listener and on the phones', which here is on loopback too."""

import asyncio
import json
import shutil
import socket
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection
from unittest.mock import patch
from urllib.parse import urlsplit

import pytest
from bs4 import BeautifulSoup
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.benchmarks.fights import save_fight
from tests.browser.serving import Server, eventually
from tests.widgets.table.model.sittings import next_turn
from turnorder import InputError
from turnorder_apps.server import players
from turnorder_apps.server.feed import Feed, Showing
from turnorder_apps.server.phone_address import PhoneAddress
from turnorder_apps.server.players import MAX_CONNECTIONS, MAX_SCREENS
from turnorder_apps.storage.schema import FILE_NAME
from turnorder_apps.storage.sqlite_store import SqliteSaves


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("phones"), phones=True).start()
    save_fight(server.data_dir, 4, 0)
    yield server
    server.stop()


@pytest.fixture
def server(running):
    yield running
    assert (running.output(), running.kernels()) == ("", [])


def ask(address, method="GET", **headers):
    parts = urlsplit(address)
    with closing(HTTPConnection("127.0.0.1", parts.port, timeout=30)) as connection:
        connection.request(method, parts.path, headers=headers)
        with connection.getresponse() as response:
            return response.status, response.read().decode()


@contextmanager
def following(address, **options):
    with connect(address.replace("http", "ws", 1), proxy=None, open_timeout=30, **options) as line:
        yield line


def next_news(line):
    while not (news := json.loads(line.recv(30))):
        pass
    return news


def up_in(html):
    return BeautifulSoup(html, "html.parser").select_one("#up").get_text()


def take_turn(folder):
    with closing(SqliteSaves(folder)) as saves:
        saved = saves.being_played()
        saves.append(saved, next_turn(saved.table))


def test_the_phones_listener_serves_the_player_view_and_nothing_else(server):
    status, page = ask(server.phone_url)
    assert (status, "Fighter 3" in page) == (200, True)
    soup = BeautifulSoup(page, "html.parser")
    assert not soup.select("a, [src], form, .qr, [href]:not([href^='data:'])")
    root, key = server.phone_url.rsplit("/", 1)
    others = ["", "players", "table", "assets/look.css", "api/kernels", key[:-1], f"{key}x", f"{key}/table"]
    for path in others:
        status, text = ask(f"{root}/{path}")
        assert (status, "Fighter" in text) == (404, False), path
        with pytest.raises(InvalidStatus), following(f"{root}/{path}"):
            pass
    for method in ("HEAD", "POST", "PUT", "DELETE", "OPTIONS", "PATCH"):
        assert ask(server.phone_url, method)[0] == 405


def test_the_tv_and_a_phone_are_sent_the_same_boards_and_only_the_tv_the_code(server):
    with following(f"{server.url}/players") as tv, following(server.phone_url) as phone:
        on_tv, on_phone = next_news(tv), next_news(phone)
        assert "<svg" in on_tv.pop("invitation") and on_tv == on_phone
        take_turn(server.data_dir)
        board = next_news(phone)["board"]
        assert next_news(tv)["board"] == board and up_in(board) != up_in(on_phone["board"])


def test_the_tv_answers_no_other_host_or_site(server):
    assert ask(f"{server.url}/players", Host="elsewhere.example")[0] == 403
    with pytest.raises(InvalidStatus), following(f"{server.url}/players", origin="http://127.0.0.1:1"):
        pass


def test_screens_and_connections_are_capped_and_the_gm_is_not_shut_out(server):
    with ExitStack() as opened:
        phones = [opened.enter_context(following(server.phone_url)) for _ in range(MAX_SCREENS)]
        status, text = ask(server.phone_url)
        assert (status, f"at most {MAX_SCREENS} screens" in text) == (503, True)
        for _ in range(MAX_CONNECTIONS - MAX_SCREENS + 1):
            last = opened.enter_context(socket.create_connection(("127.0.0.1", server.phone_port), timeout=3))
        assert last.recv(1) == b""
        assert ask(f"{server.url}/players")[0] == 200
        before = next_news(phones[-1])
        take_turn(server.data_dir)
        assert next_news(phones[-1]) != before

    def has_room():
        with suppress(ConnectionError):
            return ask(server.phone_url)[0] == 200

    eventually(has_room)


def test_a_phone_that_stops_reading_holds_nobody_up_and_is_sent_no_backlog():
    class Counting(Feed):
        number = 0

        def _read(self):
            return Showing(f"{self.number} ".ljust(1 << 20, "x"), "key")

    def story(feed, port):
        address = f"http://127.0.0.1:{port}/key"
        limits = {"max_size": None, "max_queue": 1}
        with following(address, **limits) as asleep, following(address, **limits) as awake:
            for feed.number in range(1, 31):
                while not next_news(awake)["board"].startswith(f"{feed.number} "):
                    pass
            return list(iter(lambda: next_news(asleep)["board"][:2], "30"))

    async def scene():
        feed = Counting(None, None)
        server = players.phone_server(feed)
        with socket.create_server(("127.0.0.1", 0)) as listener:
            listener.setblocking(False)
            server.add_socket(listener)
            backlog = await asyncio.to_thread(story, feed, listener.getsockname()[1])
            server.stop()
        return backlog

    assert len(asyncio.run(scene())) < 25


@pytest.mark.parametrize("put_in_place", [shutil.move, shutil.copyfile], ids=["renamed", "overwritten"])
def test_the_feed_follows_a_database_that_is_replaced(tmp_path, put_in_place):
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    for folder in (ours, theirs):
        folder.mkdir()
    feed = Feed(ours, None)

    async def story():
        assert "has not begun" in (await feed.latest()).board and not list(ours.iterdir())
        save_fight(ours, 4, 0)
        assert up_in((await feed.latest()).board) == "Fighter 3"
        save_fight(theirs, 6, 0)
        put_in_place(theirs / FILE_NAME, ours / FILE_NAME)
        assert up_in((await feed.latest()).board) == "Fighter 5"

        whole = (ours / FILE_NAME).read_bytes()
        (ours / FILE_NAME).write_bytes(b"half a copy" * 100)
        board = (await feed.latest()).board
        assert "is damaged" in board and FILE_NAME not in board
        (ours / FILE_NAME).write_bytes(whole)
        assert up_in((await feed.latest()).board) == "Fighter 5"

    asyncio.run(story())


def test_the_board_comes_back_when_a_locked_file_is_let_go(tmp_path):
    save_fight(tmp_path, 4, 0)
    feed = Feed(tmp_path, None)

    async def story():
        before = await feed.latest()
        with patch.object(SqliteSaves, "changed", side_effect=InputError("", "It is locked.")):
            assert "cannot be read" in (await feed.latest()).board
        assert await feed.latest() == before

    asyncio.run(story())


def test_the_address_outlasts_the_server_and_renewing_it_shuts_out_those_who_are_following(server):
    old = server.phone_url
    assert server.restart().phone_url == old
    address = PhoneAddress(server.data_dir, "127.0.0.1", server.phone_port)
    with following(old) as phone:
        next_news(phone)
        address.renew()
        take_turn(server.data_dir)
        with pytest.raises(ConnectionClosed):
            next_news(phone)
    (server.phone_url,) = address.addresses()
    assert (ask(old)[0], ask(server.phone_url)[0]) == (404, 200)
