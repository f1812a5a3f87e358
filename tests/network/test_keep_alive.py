"""Several requests on one connection, and requests with a body. Every limit holds for each of them."""

import asyncio
import gc
import hashlib
import logging
import re
import signal
import socket
import weakref
from urllib.parse import urlsplit

import pytest

import quickhit
from network.wire import PATIENCE, Wire, exchange, handshake, request
from quickhit.web import embedded_uvicorn, http
from quickhit.web.responses import plain
from quickhit.web.routes import rooms
from support.web import eventually, fetch, metrics

MIB = 1 << 20
HERE, THERE = "192.0.2.1", "192.0.2.2"


class Connection(Wire):
    async def reply(self):
        async with asyncio.timeout(PATIENCE):
            head = await self.reader.readuntil(b"\r\n\r\n")
            size = re.search(rb"content-length: (\d+)", head)
            return int(head.split()[1]), await self.reader.readexactly(int(size[1]) if size else 0)

    async def status_of(self, data):
        self.write(data)
        return (await self.reply())[0]

    async def rest(self):
        return await asyncio.wait_for(self.reader.read(), PATIENCE)


@pytest.fixture
def connect(stack):
    async def connect(server):
        connection = Connection(*await asyncio.open_connection("127.0.0.1", urlsplit(server.url).port))
        stack.callback(connection.abort)
        return connection

    return connect


@pytest.fixture(autouse=True)
def _more_routes(monkeypatch):
    async def digest(request):
        return plain(200, hashlib.sha256(await request.body()).hexdigest())

    async def large(request):
        return plain(200, "a" * 16 * MIB)

    async def faulty(request):
        raise ZeroDivisionError

    def routes(api, *rest, real=rooms.routes):
        added = [api.post("digest", digest, 4 * MIB), api.get("large", large), api.get("faulty", faulty)]
        return [*real(api, *rest), *added]

    monkeypatch.setattr(rooms, "routes", routes)


async def connections(server):
    """The one that asks is among them."""
    return (await metrics(server.url))["quickhit_connections"]


async def test_one_connection_serves_many_requests_and_then_a_socket(quickhit_server, connect):
    connection = await connect(quickhit_server)
    requests = [request(""), request("nothing"), request("healthz", Connection="Upgrade", Upgrade="h2c"), handshake()]
    assert [await connection.status_of(it) for it in requests] == [200, 404, 200, 101]
    assert await connection.outcome("hello", name="Ann") == "welcome"
    await eventually(lambda: connections(quickhit_server), 2)


async def test_requests_sent_at_once_are_answered_in_order(quickhit_server):
    replies = await exchange(quickhit_server.url, (request("api/rooms") + request("nothing")) * 50 + handshake())
    assert re.findall(rb"HTTP/1\.1 (\d+) ", replies) == [b"200", b"404"] * 50 + [b"101"]


async def test_an_idle_connection_is_closed_and_is_no_refusal(start_quickhit, connect, monkeypatch):
    monkeypatch.setattr(embedded_uvicorn, "KEEP_ALIVE_SECONDS", 0.05)
    server = await start_quickhit()
    connection = await connect(server)
    assert (await connection.status_of(request("healthz")), await connection.rest()) == (200, b"")
    assert not [name for name in await metrics(server.url) if "refusals" in name]


async def test_a_socket_on_a_connection_that_was_idle_is_not_closed_as_idle(start_quickhit, connect, monkeypatch):
    monkeypatch.setattr(embedded_uvicorn, "KEEP_ALIVE_SECONDS", 0.05)
    server = await start_quickhit()
    connection, idle = await connect(server), await connect(server)
    assert [await connection.status_of(it) for it in (request("healthz"), handshake())] == [200, 101]
    assert (await idle.status_of(request("healthz")), await idle.rest()) == (200, b"")
    assert await connection.outcome("hello", name="Ann") == "welcome"


async def test_requests_sent_ahead_stay_in_the_network_until_their_turn(quickhit_server, connect):
    """The client reads no answer, and sends more than the kernel's buffers hold."""
    connection, ahead = await connect(quickhit_server), request("healthz", Padding="a" * 8000) * 4000
    connection.write(request("api/large") * 2 + ahead)
    for _ in range(100):
        await fetch(quickhit_server.url, "healthz")
    assert connection.writer.transport.get_write_buffer_size() > len(ahead) / 2


async def test_a_later_request_has_the_deadline_of_the_first(start_quickhit, connect):
    server = await start_quickhit(hello_timeout=0.3)
    connection = await connect(server)
    assert await connection.status_of(request("healthz")) == 200
    connection.write(b"GET / HTTP/1.1\r\nSlow: ")
    assert await connection.rest() == b""
    assert (await metrics(server.url))["quickhit_refusals_total:slow_handshake"] == 1


async def test_each_request_has_its_own_count_of_headers(quickhit_server, connect):
    connection = await connect(quickhit_server)
    requests = [request("healthz", **{f"X{n}": "a" for n in range(count - 1)}) for count in (128, 128, 129)]
    assert [await connection.status_of(it) for it in requests] == [200, 200, 431]


async def test_a_kept_connection_counts_against_its_address(start_quickhit, connect):
    server = await start_quickhit(message_rate=30, max_per_address=1)
    assert [await (await connect(server)).status_of(request("healthz")) for _ in range(2)] == [200, 429]


async def test_a_proxys_connection_counts_against_the_client_that_it_serves_now(start_quickhit, connect, dial):
    server = await start_quickhit(message_rate=30, max_per_address=1, trusted_proxy="127.0.0.1")
    proxy = await connect(server)
    for address in (HERE, HERE, THERE):
        assert await proxy.status_of(request("healthz", X_Forwarded_For=address)) == 200
    assert [(await dial(server.url, X_Forwarded_For=it)).status for it in (HERE, THERE)] == [101, 101]
    assert await proxy.status_of(request("healthz", X_Forwarded_For=HERE)) == 429


async def test_each_request_through_a_proxy_spends_its_own_clients_allowance(start_quickhit, connect):
    proxy = await connect(await start_quickhit(message_rate=30, max_per_address=2, trusted_proxy="127.0.0.1"))
    statuses = [await proxy.status_of(request("api/rooms", X_Forwarded_For=it)) for it in [HERE] * 6 + [THERE]]
    assert statuses == [200] * 5 + [429, 200]


@pytest.mark.parametrize("keep", ["keep-alive", "close"])
async def test_a_response_that_is_not_read_is_dropped(quickhit_server, connect, monkeypatch, keep):
    monkeypatch.setattr(http, "DOWNLOAD_SECONDS", 0.2)
    connection = await connect(quickhit_server)
    connection.writer.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.write(request("api/large", Connection=keep) * 3)
    assert b"200" in await connection.reader.readline()
    await eventually(lambda: connections(quickhit_server), 1)


async def test_a_route_takes_a_body_up_to_its_limit(quickhit_server, connect):
    connection, body = await connect(quickhit_server), b"line\r\n\r\n" * (MIB // 2)
    connection.write(request("api/digest", "POST", Content_Length=len(body)) + body + request("healthz"))
    assert await connection.reply() == (200, hashlib.sha256(body).hexdigest().encode() + b"\n")
    assert await connection.reply() == (200, b"ok\n")
    assert await connection.status_of(request("api/digest", "POST", Content_Length=len(body) + 1) + body) == 413


async def test_a_body_must_say_its_size(quickhit_server, connect):
    chunked = request("api/digest", "POST", Transfer_Encoding="chunked") + b"0\r\n\r\n"
    assert await (await connect(quickhit_server)).status_of(chunked) == 411


async def test_a_body_that_is_not_read_is_never_taken_for_a_request(start_quickhit, connect):
    connection, body = await connect(await start_quickhit(message_rate=30, max_per_address=1)), request("nothing")
    assert [await connection.status_of(request("api/rooms")) for _ in range(2)] == [200, 200]
    assert await connection.status_of(request("api/digest", "POST", Content_Length=len(body))) == 429
    assert await connection.status_of(body + request("healthz")) == 200


async def test_a_body_that_is_never_finished_is_dropped(quickhit_server, connect, monkeypatch):
    monkeypatch.setattr(http, "UPLOAD_SECONDS", 0.05)
    connection = await connect(quickhit_server)
    connection.write(request("api/digest", "POST", Content_Length=2) + b"a")
    assert await connection.rest() == b""


@pytest.mark.provokes_fault
async def test_a_fault_in_a_route_is_logged_once_and_answered(quickhit_server, caplog):
    reply = await fetch(quickhit_server.url, "api/faulty")
    assert (reply.status, list(reply.json()), len(caplog.records)) == (500, ["error"], 1)


async def test_a_socket_keeps_nothing_of_its_http_connection(quickhit_server, connect, monkeypatch):
    made = []

    def connection_made(self, transport, real=http.HttpConnection.connection_made):
        made.append(weakref.ref(self))
        real(self, transport)

    monkeypatch.setattr(http.HttpConnection, "connection_made", connection_made)
    gc.disable()
    try:
        connection = await connect(quickhit_server)
        assert await connection.status_of(handshake()) == 101
        assert await connection.outcome("hello", name="Ann") == "welcome"
        assert [it() for it in made] == [None]
    finally:
        gc.enable()


async def test_servers_share_a_process_and_leave_its_signals_log_and_tasks_alone(caplog):
    def process():
        loggers = [logging.getLogger(name) for name in ("", "uvicorn", "uvicorn.error", "uvicorn.access")]
        signals = [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)]
        level_names = logging.getLevelNamesMapping().keys() - {"TRACE"}  # Every `uvicorn.Config` adds this one.
        return signals, level_names, [(it.level, it.propagate, [*it.handlers]) for it in loggers]

    caplog.set_level(logging.INFO)
    before, tasks = process(), asyncio.all_tasks()
    async with quickhit.serve(port=0, store=":memory:") as one:
        async with quickhit.serve(port=0, store=":memory:") as other:
            reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(other).port)
            writer.write(request("api/digest", "POST", Content_Length=2))
            assert b" 400 " in await exchange(other, b"nonsense\r\n\r\n")
            assert b" 200 " in await exchange(other, request("healthz", Connection="Upgrade", Upgrade="h2c"))
            assert process() == before
            logging.getLogger("uvicorn.access").info("From the program's own uvicorn.")
        assert await asyncio.wait_for(reader.read(), PATIENCE) == b""
        writer.close()
        assert (await fetch(one, "healthz")).status == 200
    assert (asyncio.all_tasks(), caplog.messages) == (tasks, ["From the program's own uvicorn."])


async def test_a_post_that_half_closes_gets_its_answer(quickhit_server, connect):
    connection = await connect(quickhit_server)
    connection.write(request("api/lists", "POST", Content_Length=4) + b"fig\n")
    connection.writer.write_eof()
    assert (await connection.reply())[0] == 200
    assert await connection.rest() == b""


async def test_the_body_of_a_refused_request_has_the_deadline_of_a_head(start_quickhit, connect):
    server = await start_quickhit(hello_timeout=0.3)
    connection = await connect(server)
    assert await connection.status_of(request("api/lists?kind=song", "POST", Content_Length=9)) == 400
    connection.write(b"fig")
    assert await connection.rest() == b""
    assert (await metrics(server.url))["quickhit_refusals_total:slow_handshake"] == 1


async def test_a_client_that_has_gone_before_its_request_begins_holds_no_place(start_quickhit, connect, dial):
    """The bad chunk makes uvicorn close the connection, and its task for the request starts all the same."""
    server = await start_quickhit(message_rate=30, max_per_address=1, trusted_proxy="127.0.0.1")
    broken = request("api/digest", "POST", X_Forwarded_For=HERE, Transfer_Encoding="chunked") + b"no size\r\n"
    assert await (await connect(server)).status_of(broken) == 400
    await eventually(lambda: connections(server), 1)
    assert (await dial(server.url, X_Forwarded_For=HERE)).status == 101
