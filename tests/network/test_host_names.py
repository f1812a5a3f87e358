"""Which names the server answers to. Every request goes to loopback, and only its Host header differs."""

import logging
import re
import socket
import threading

import pytest

from quickhit.client import Client, ClientError
from quickhit.options import Options
from quickhit.web.host_names import HostNames
from support.relay import Relay
from support.web import fetch, metrics


@pytest.fixture(autouse=True)
def _hostname(monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Room-12.school.test")


async def answered(server, dial, hosts):
    """The hosts that get the page, a file, the API and a socket. The others must get none of them."""
    build = (await fetch(server.url, "api/server")).json()["build"]
    found = []
    for host in hosts:
        paths = ("", f"build/{build}/js/main.js", "api/rules")
        statuses = [(await fetch(server.url, path, Host=host, Accept_Encoding="gzip")).status for path in paths]
        statuses.append((await dial(server.url, Host=host)).status)
        assert statuses in ([200, 200, 200, 101], [403] * 4), host
        if statuses[0] == 200:
            found.append(host)
    return found


async def test_addresses_localhost_and_the_names_of_this_machine_are_answered_and_no_others(quickhit_server, dial):
    own = ["192.168.1.20:8765", "192.0.2.1", "[fd00::1]:8765", "[::1]", "localhost:81", "LOCALHOST."]
    own += ["room-12.school.test:8765", "ROOM-12", "room-12.local:8765", "room-12.local."]
    others = ["other.test", "other.test:8765", "other.local", "room-12.other.test", "www.room-12.school.test"]
    others += ["localhost.other.test", "127.0.0.1.other.test", "other.test@localhost", "localhost/other.test"]
    others += ["localhost:x", "localhost, other.test", "[other.test]", "[::1", ":8765", ".", "a" * 300, "*", "a; b"]
    assert await answered(quickhit_server, dial, own + others) == own


async def test_the_flags_add_their_names_on_any_port(start_quickhit, dial):
    server = await start_quickhit(
        public_url="https://Games.test/a/", allow_origin=["http://alias.test:8765", "http://游戏.test"]
    )
    named = ["games.test", "games.test:443", "alias.test:8765", "alias.test", "xn--unup4y.test"]
    assert await answered(server, dial, [*named, "www.games.test", "test"]) == named


async def test_a_page_of_a_site_that_points_its_name_at_the_server_gets_no_socket(start_quickhit, dial):
    server = await start_quickhit(trusted_proxy="127.0.0.1")
    headers = {"Host": "other.test:8765", "Origin": "http://other.test:8765", "X_Forwarded_Host": "localhost"}
    assert (await dial(server.url, **headers)).status == 403


async def test_a_refusal_names_the_flags_and_is_logged_and_counted(quickhit_server, caplog):
    caplog.set_level(logging.INFO, "quickhit")
    reply = await fetch(quickhit_server.url, "api/lists", "POST", Host="other.test\x85" + "x" * 5000)
    [line] = caplog.messages
    for text in (reply.body.decode(), line):
        assert "--public-url" in text and "--allow-origin" in text
    assert (reply.status, "other.test" in line, line.isprintable(), len(line) < 300) == (403, True, True, True)
    assert (await metrics(quickhit_server.url))["quickhit_refusals_total:host"] == 1


async def test_the_health_check_answers_to_any_name(start_quickhit):
    server = await start_quickhit(public_url="https://games.test/a/")
    expected = {"healthz": 200, "healthz?probe": 200, "a/healthz": 200, "healthz/../api/rules": 403, "?healthz": 403}
    assert {path: (await fetch(server.url, path, Host="other.test")).status for path in expected} == expected


@pytest.mark.parametrize(("hostname", "host"), [("教室", "xn--wbtt9t.local"), ("Laptop.local", "laptop")])
def test_a_machine_that_is_renamed_answers_to_its_new_name(monkeypatch, hostname, host):
    names = HostNames(Options())
    assert not names.accepts(host)
    monkeypatch.setattr(socket, "gethostname", lambda: hostname)
    assert names.accepts(host)


def test_nothing_waits_for_dns_and_the_full_name_counts_once_it_is_found(monkeypatch):
    asked, dns_answers, lookups = threading.Event(), threading.Event(), []

    def slow_lookup():
        lookups.append(threading.current_thread())
        asked.set()
        dns_answers.wait(10)
        return "room-12.campus.test"

    monkeypatch.setattr(socket, "getfqdn", slow_lookup)
    HostNames(Options())  # On loopback alone, it needs no lookup.
    names = HostNames(Options(lan=True))
    assert asked.wait(10)
    assert (names.accepts("room-12.local"), names.accepts("room-12.campus.test")) == (True, False)
    dns_answers.set()
    [lookup] = lookups
    lookup.join(10)
    assert (lookup.daemon, names.accepts("room-12.campus.test")) == (True, True)


async def test_the_client_passes_on_why_it_was_refused(quickhit_server):
    class Renaming(Relay):
        async def rewrite(self, reader):
            return re.sub(rb"(?im)^host: [^\r]*", b"Host: games.example", await reader.readuntil(b"\r\n\r\n"))

    async with Renaming(quickhit_server.url) as relay:
        with pytest.raises(ClientError, match=r"HTTP 403.*--public-url or --allow-origin"):
            await Client(relay.url, "Ann").connect()
