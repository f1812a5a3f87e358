import gzip
import re
import shutil

import pytest

import quickhit
from network.wire import exchange, handshake
from quickhit.client import Client
from quickhit.static_files import client_folder
from support.web import fetch

TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
}


def serving():
    return quickhit.serve(port=0, store=":memory:")


@pytest.fixture
async def url():
    async with serving() as url:
        yield url


@pytest.fixture
def own_client(tmp_path, monkeypatch):
    """A copy of the browser client, which the next server serves."""
    folder = shutil.copytree(client_folder(), tmp_path / "static")
    monkeypatch.setattr("quickhit.app.client_folder", lambda: folder)
    return folder


async def test_every_file_of_the_client_is_served_whole_with_its_type(url):
    files = [file for file in client_folder().rglob("*") if file.is_file() and file.name != "index.html"]
    assert files
    for file in files:
        reply = await fetch(url, file.relative_to(client_folder()).as_posix())
        assert (reply.status, reply.headers["Content-Type"], reply.body) == (200, TYPES[file.suffix], file.read_bytes())


async def test_no_path_leaves_the_folder_of_the_client(own_client):
    (secret := own_client.parent / "secret.js").write_text("the secret", encoding="utf-8")
    (own_client / "link.js").symlink_to(secret)
    (own_client / "linked").symlink_to(own_client.parent, target_is_directory=True)
    paths = [
        "../secret.js", "js/../../secret.js", "%2e%2e/secret.js", "..%2fsecret.js", "%252e%252e/secret.js",
        "..\\secret.js", "..%5csecret.js", "%c0%ae%c0%ae/secret.js", secret.as_posix(), "link.js", "linked/secret.js",
        "index.html%00.js", "js", "js/", "%", "%ff",
    ]  # fmt: skip
    async with serving() as url:
        assert {path: (await fetch(url, path)).status for path in paths} == dict.fromkeys(paths, 404)


@pytest.mark.parametrize("path", ["", "js/main.js", "api/rules", "healthz", "nothing", "api/nothing"])
async def test_head_is_get_without_the_body(url, path):
    whole, head = [await exchange(url, f"{method} /{path} HTTP/1.1\r\n\r\n".encode()) for method in ("GET", "HEAD")]
    headers, blank, body = whole.partition(b"\r\n\r\n")
    assert head == headers + blank
    assert b"content-length: %d\r\n" % len(body) in head


@pytest.mark.parametrize("method", ["POST", "PUT", "DELETE", "OPTIONS"])
async def test_other_methods_get_405(url, method):
    for path in ("", "ws", "api/rules"):
        reply = await fetch(url, path, method)
        assert (reply.status, reply.headers["Allow"]) == (405, "GET, HEAD")


async def test_an_unchanged_file_is_revalidated_with_304(url):
    tag = (await fetch(url, "js/main.js")).headers["ETag"]
    for offered in (tag, f"W/{tag}", f'"other", {tag}'):
        reply = await fetch(url, "js/main.js", If_None_Match=offered)
        assert (reply.status, reply.body, reply.headers["ETag"]) == (304, b"", tag)
    assert (await fetch(url, "js/room/room.js", If_None_Match=tag)).status == 200


@pytest.mark.parametrize(
    ("offer", "zipped"),
    [("gzip, deflate, br", True), ("br, gzip; q=0.5", True), ("gzip;q=0", False), ("gzip;q=0.0", False), ("br", False)],
)
async def test_gzip_goes_only_to_those_who_take_it(url, offer, zipped):
    for path in ("js/main.js", "api/qr.svg?text=" + "a" * 100):
        plain, reply = await fetch(url, path), await fetch(url, path, Accept_Encoding=offer)
        assert reply.headers["Content-Encoding"] == ("gzip" if zipped else None)
        assert (gzip.decompress(reply.body) if zipped else reply.body) == plain.body


async def test_a_cache_cannot_mix_up_the_plain_and_the_zipped_file(url):
    plain, zipped = await fetch(url, ""), await fetch(url, "", Accept_Encoding="gzip")
    assert plain.headers["Vary"] == zipped.headers["Vary"] == "Accept-Encoding"
    assert plain.headers["ETag"] != zipped.headers["ETag"]


async def test_an_upgrade_leaves_no_browser_with_a_stale_client(own_client):
    async def visit(**headers):
        async with serving() as url, Client(url) as ann:
            return (await ann.connect()).build, await fetch(url, "js/main.js", **headers)

    old_build, old = await visit()
    assert old.headers["Cache-Control"] == "no-cache"
    build, reply = await visit(If_None_Match=old.headers["ETag"])
    assert (build, reply.status) == (old_build, 304)
    (own_client / "js" / "main.js").write_bytes(changed := old.body.swapcase())
    build, reply = await visit(If_None_Match=old.headers["ETag"])
    assert (build != old_build, reply.status, reply.body) == (True, 200, changed)


def policy_of(reply):
    return {name: rest for name, *rest in map(str.split, reply.headers["Content-Security-Policy"].split(";"))}


async def test_the_host_of_an_absolute_target_stands_in_for_the_host_header(url):
    reply = await exchange(url, b"GET http://localhost/ HTTP/1.1\r\nHost: other.test\r\n\r\n")
    assert (b"ws://localhost " in reply, b"other.test" in reply) == (True, False)


async def test_the_page_may_load_only_its_own_files_and_cannot_be_framed(url):
    assert policy_of(await fetch(url, "", Host="localhost:81")) == {
        **{name: ["'none'"] for name in ("default-src", "base-uri", "form-action", "frame-ancestors")},
        **{name: ["'self'"] for name in ("script-src", "style-src", "img-src")},
        "connect-src": ["'self'", "ws://localhost:81", "wss://localhost:81"],
    }


@pytest.mark.parametrize("host", ["localhost; script-src *", "*", "[::1%25; script-src *]"])
async def test_the_host_header_cannot_widen_the_policy(url, host):
    policy = policy_of(await fetch(url, "", Host=host))
    assert {source for sources in policy.values() for source in sources} <= {"'self'", "'none'"}


@pytest.mark.parametrize("path", ["", "nothing", "api/rules", "api/nothing", "api/qr.svg?text=%3Cscript%3E", "metrics"])
async def test_no_response_can_be_sniffed_framed_or_leak_an_invite_as_referrer(url, path):
    reply = await fetch(url, path)
    assert (reply.headers["X-Content-Type-Options"], reply.headers["Referrer-Policy"]) == ("nosniff", "no-referrer")
    assert policy_of(reply)["default-src"] == policy_of(reply)["frame-ancestors"] == ["'none'"]
    assert reply.headers["Access-Control-Allow-Origin"] is reply.headers["Set-Cookie"] is None


ODD_REQUESTS = {
    b"GET /healthz HTTP/1.0\r\n\r\n": 200,
    b"OPTIONS /healthz HTTP/1.0\r\n\r\n": 200,
    b"\r\nGET /healthz HTTP/1.1\r\n\r\n": 200,
    b"GET http://games.test/healthz HTTP/1.1\r\n\r\n": 200,
    b"GET HTTP://localhost:81 HTTP/1.1\r\n\r\n": 200,
    b"GET http://games.test/ HTTP/1.1\r\nHost: localhost\r\n\r\n": 403,
    b"GET / HTTP/1.1\r\nHost: localhost\r\nHost: games.test\r\n\r\n": 403,
    b"GET https://localhost/api/qr.svg?text=a HTTP/1.1\r\n\r\n": 200,
    b"GET http://[/ HTTP/1.1\r\n\r\n": 400,
    b"GET /api/leaderboard?rules=&period= HTTP/1.1\r\n\r\n": 200,
    b"GET /metrics/ HTTP/1.1\r\n\r\n": 404,
    b"CONNECT games.test:443 HTTP/1.1\r\n\r\n": 400,
    handshake().replace(b"/ws", b"/healthz"): 200,
    handshake().replace(b"/ws", b"http://localhost/ws?a"): 101,
    handshake(Content_Length="2") + b"{}": 400,
    handshake(Upgrade="h2c"): 400,
    handshake(Sec_WebSocket_Key="小"): 400,
    b"GET / HTTP/1.1\r\n%b\r\n" % (b"X: a\r\n" * 128): 200,
    b"GET / HTTP/1.1\r\nX: %b\r\n\r\n" % (b"a" * 8187): 200,
    b"GET / HTTP/1.1\r\nX: %b" % (b"a" * 9000): 431,
    b"GET / HTTP/1.1\r\nContent-Length: 2\r\n\r\n{}": 400,
    b"GET / HTTP/1.1\r\nContent-Length: -2\r\n\r\n": 400,
    b"GET /healthz HTTP/1.1\r\nHost: a\r\nHost: b\r\nX: \xff\r\n\r\n": 200,
    b"GET /api/leaderboard?rules=%ff%00&&=&rules HTTP/1.1\r\n\r\n": 404,
    b"GET /api/matches/%00%ed%a0%80 HTTP/1.1\r\n\r\n": 404,
    b"GET /api/results/%00.csv HTTP/1.1\r\n\r\n": 404,
    b"GET /api/qr.svg?text=%b HTTP/1.1\r\n\r\n" % (b"%F0%9F%98%80" * 300): 200,
    b"GET /api/qr.svg?text=%b HTTP/1.1\r\n\r\n" % (b"a" * 301): 400,
    b"GET * HTTP/1.1\r\n\r\n": 404,
    b"GET /ws HTTP/1.1\r\n\r\n": 426,
    handshake(Sec_WebSocket_Version="8"): 400,
    handshake(Sec_WebSocket_Key="?"): 400,
    b"GET /%b HTTP/1.1\r\n\r\n" % (b"a" * 9000): 414,
    b"GET / HTTP/1.1\r\nX: %b\r\n\r\n" % (b"a" * 9000): 431,
    b"GET / HTTP/1.1\r\n%b\r\n" % (b"X: a\r\n" * 129): 431,
    b"POST / HTTP/1.1\r\nContent-Length: 2\r\n\r\n{}": 400,
    b"POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n": 400,
    b"GET /\xff HTTP/1.1\r\n\r\n": 400,
    b"GET / HTTP/1.1\r\nno colon\r\n\r\n": 400,
    b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n": 400,
    b"\x16\x03\x01\x02\x00\x01\n": 400,
    b"\r\n" * 200: 431,
}


async def test_an_odd_request_gets_one_answer_and_no_traceback(quickhit_server):
    found = {}
    for request in ODD_REQUESTS:
        found[request] = re.findall(rb"HTTP/1\.1 (\d+) ", await exchange(quickhit_server.url, request))
    assert {key[:70]: it for key, it in found.items() if it != [b"%d" % ODD_REQUESTS[key]]} == {}
