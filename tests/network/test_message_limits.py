import asyncio
import json
from urllib.parse import urlsplit

import pytest
from websockets.frames import Opcode

from network.wire import Wire, frame, handshake, text
from support.web import metrics

KIB_64 = 64 * 1024


def ping_of(size):
    return b'{"type": "ping"}'.ljust(size)


def in_fragments(data, size):
    starts = range(0, len(data), size)
    return b"".join(frame(Opcode.CONT if at else Opcode.TEXT, data[at : at + size], at == starts[-1]) for at in starts)


@pytest.mark.parametrize("fragment", [KIB_64 + 1, 4096], ids=["whole", "fragmented"])
async def test_a_message_may_have_64_kib_and_no_more(quickhit_server, dial, fragment):
    wire = await dial(quickhit_server.url)
    wire.write(in_fragments(ping_of(KIB_64), fragment))
    await wire.expect("pong")
    wire.write(in_fragments(ping_of(KIB_64 + 1), fragment))
    assert await wire.close_code() == 1009


async def test_a_huge_message_is_refused_from_its_header_alone(quickhit_server, dial):
    wire = await dial(quickhit_server.url)
    wire.write(b"\x81\xff" + (1 << 40).to_bytes(8) + bytes(4))
    assert await wire.close_code() == 1009


async def test_fragments_may_split_a_character_and_have_pings_between_them(quickhit_server, dial):
    wire = await dial(quickhit_server.url)
    data = json.dumps({"type": "hello", "name": "小明"}, ensure_ascii=False).encode()
    wire.write(frame(Opcode.TEXT, data[:-4], fin=False) + frame(Opcode.PING) + frame(Opcode.CONT, data[-4:]))
    assert (await wire.expect("welcome"))["name"] == "小明"


@pytest.mark.parametrize(("depth", "reply"), [(16, "pong"), (17, "error"), (30_000, "error")])
async def test_a_message_nests_16_levels_deep_at_most(quickhit_server, dial, depth, reply):
    wire = await dial(quickhit_server.url)
    wire.write(frame(Opcode.TEXT, b'{"type": "ping", "ref": %b%b}' % (b"[" * (depth - 1), b"]" * (depth - 1))))
    message = await wire.expect(reply)
    assert reply == "pong" or (message["code"], "16 levels" in message["message"]) == ("bad_message", True)
    assert await wire.outcome("ping", ref="[" * 100) == "pong"


FLOODS = {
    "commands": text("ping"),
    "bad messages": frame(Opcode.TEXT, b"?"),
    "binary": frame(Opcode.BINARY, b"?"),
    "pings": frame(Opcode.PING),
    "pongs": frame(Opcode.PONG),
    "empty fragments": frame(Opcode.CONT, fin=False),
}


@pytest.mark.parametrize("kind", FLOODS)
async def test_a_flood_of_any_frames_is_closed_with_1008_and_others_play_on(start_quickhit, dial, kind):
    server = await start_quickhit(message_rate=30)
    [ann] = await server.match("rps", players=1, opponent="computer")
    wire = await dial(server.url)
    wire.write(frame(Opcode.TEXT, fin=False) * (kind == "empty fragments") + FLOODS[kind] * 1000)
    assert await wire.close_code() == 1008
    await ann.throw((await ann.expect("round")).round, "rock")
    await ann.expect("round_over")
    assert (await metrics(server.url))["quickhit_refusals_total:flooding"] == 1


async def test_a_burst_of_100_passes_and_the_next_message_does_not(start_quickhit, dial):
    wire = await dial((await start_quickhit(message_rate=0.01)).url)
    await wire.be_pinged(5)  # Answering the server's own pings is free.
    wire.write(text("ping") * 101)
    code, before = await wire.closing()
    assert (code, len(before)) == (1008, 100)


async def test_a_sender_below_the_rate_is_never_closed(start_quickhit, dial):
    server = await start_quickhit(message_rate=1000)
    wire = await dial(server.url)
    for _ in range(6):
        wire.write(text("ping") * 50)
        for _ in range(50):
            await wire.expect("pong")
        await asyncio.sleep(0.06)
    assert "quickhit_refusals_total:flooding" not in await metrics(server.url)


async def test_rate_0_turns_the_limit_off(quickhit_server, dial):
    wire = await dial(quickhit_server.url)
    wire.write(text("ping") * 2000)
    assert await wire.outcome("hello", name="Ann") == "welcome"


async def test_commands_cannot_pile_up_behind_one_that_waits_for_the_store(quickhit_server, dial, monkeypatch):
    monkeypatch.setattr("quickhit.web.websocket.MAX_BACKLOG", 20)
    wire = await dial(quickhit_server.url)
    wire.write(text("hello", name="Ann") + text("leave") * 30)
    assert await wire.close_code() == 1008


MALFORMED = {
    "unmasked": (b"\x81\x02{}", 1002),
    "reserved bit": (frame(0x40 | Opcode.TEXT, b"{}"), 1002),
    "unknown opcode": (frame(3), 1002),
    "continuation of nothing": (frame(Opcode.CONT, b"{}"), 1002),
    "message inside a message": (frame(Opcode.TEXT, b"{", fin=False) + text("ping"), 1002),
    "long ping": (frame(Opcode.PING, bytes(200)), 1002),
    "fragmented ping": (frame(Opcode.PING, fin=False), 1002),
    "half a close code": (frame(Opcode.CLOSE, b"\x03"), 1002),
    "close reason that is not UTF-8": (frame(Opcode.CLOSE, b"\x03\xe8\xff"), 1007),
    "text that is not UTF-8": (frame(Opcode.TEXT, b'{"type": "ping", "x": "\xff"}'), 1007),
    "an encoded surrogate": (frame(Opcode.TEXT, b'{"type": "ping", "x": "\xed\xa0\x80"}'), 1007),
    "fragments that are not UTF-8": (in_fragments(b'{"type": "ping", "x": "\xe5\xb0"}', 24), 1007),
    "fragments that end inside a character": (in_fragments(b'{"type": "ping"}\xe5\xb0', 17), 1007),
    "HTTP again": (b"GET / HTTP/1.1\r\n\r\n".ljust(100), 1002),
}


async def test_a_malformed_frame_closes_its_socket_and_holds_the_seat(quickhit_server, dial):
    host = await quickhit_server.player()
    room = await host.create("quickhit")
    for name, (data, code) in MALFORMED.items():
        wire = await dial(quickhit_server.url)
        await wire.ask("hello", name="Bob")
        await wire.ask("join", code=room.code)
        wire.write(data)
        assert await wire.close_code() == code, name
    seats = (await host.join(room.code)).players
    assert [seat.connected for seat in seats] == [True] + [False] * len(MALFORMED)


async def test_a_binary_message_gets_an_error(quickhit_server, dial):
    wire = await dial(quickhit_server.url)
    wire.write(frame(Opcode.BINARY, b'{"type": "ping"}'))
    assert (await wire.expect("error"))["code"] == "bad_message"
    assert await wire.outcome("hello", name="Ann") == "welcome"


async def test_a_flood_of_pings_is_not_answered_after_the_close(start_quickhit, dial):
    wire = await dial((await start_quickhit(message_rate=1)).url)
    await wire.be_pinged(5)
    wire.write(frame(Opcode.PING) * 5000)
    assert (await wire.close_code(), await wire.reader.read()) == (1008, b"")


@pytest.mark.parametrize("piece", [1, 7, 1000])
async def test_a_handshake_and_its_first_messages_may_be_cut_anywhere(quickhit_server, stack, piece):
    wire = Wire(*await asyncio.open_connection("127.0.0.1", urlsplit(quickhit_server.url).port))
    stack.callback(wire.abort)

    async def write_in_pieces(data):
        for at in range(0, len(data), piece):
            wire.write(data[at : at + piece])
            for _ in range(2):
                await asyncio.sleep(0)  # The server reads each piece by itself.

    await write_in_pieces(handshake())
    assert (await wire.reader.readuntil(b"\r\n\r\n")).startswith(b"HTTP/1.1 101 ")
    await write_in_pieces(text("ping", ref="a" * 126) + text("hello", name="Ann"))
    assert [(await wire.expect("pong", "welcome"))["type"] for _ in range(2)] == ["pong", "welcome"]
