import gzip
import re
import shutil

import pytest

import quickhit
from network.wire import exchange, handshake, request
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
    whole, head = [await exchange(url, request(path, method)) for method in ("GET", "HEAD")]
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


async def test_the_page_may_load_only_its_own_files_and_cannot_be_framed(url):
    assert policy_of(await fetch(url, "")) == {
        **{name: ["'none'"] for name in ("default-src", "base-uri", "form-action", "frame-ancestors")},
        **{name: ["'self'"] for name in ("script-src", "style-src", "img-src", "connect-src")},
    }


@pytest.mark.parametrize("path", ["", "nothing", "api/rules", "api/nothing", "api/qr.svg?text=%3Cscript%3E", "metrics"])
async def test_no_response_can_be_sniffed_framed_or_leak_an_invite_as_referrer(url, path):
    reply = await fetch(url, path)
    assert (reply.headers["X-Content-Type-Options"], reply.headers["Referrer-Policy"]) == ("nosniff", "no-referrer")
    assert policy_of(reply)["default-src"] == policy_of(reply)["frame-ancestors"] == ["'none'"]
    assert reply.headers["Access-Control-Allow-Origin"] is reply.headers["Set-Cookie"] is None


def with_headers(lines):
    return b"GET / HTTP/1.1\r\nHost: localhost\r\n%b\r\n" % lines


ODD_REQUESTS = {
    b"GET /healthz HTTP/1.0\r\n\r\n": 200,
    b"OPTIONS /healthz HTTP/1.0\r\n\r\n": 200,
    b"GET /healthz HTTP/1.1\r\n\r\n": 400,
    b"GET / HTTP/1.1\nHost: games.test\n\n": 403,
    b"GET http://localhost/ HTTP/1.1\r\nHost: games.test\r\n\r\n": 403,
    b"GET http://games.test/metrics HTTP/1.1\r\nHost: localhost\r\n\r\n": 404,
    b"GET http://[/ HTTP/1.0\r\n\r\n": 404,
    b"CONNECT games.test:443 HTTP/1.0\r\n\r\n": 404,
    b"GET * HTTP/1.0\r\n\r\n": 404,
    b"GET /\xff HTTP/1.0\r\n\r\n": 400,
    b"\x16\x03\x01\x02\x00\x01\n": 400,
    b"\r\n" * 200: 400,
    request("api/leaderboard?rules=&period="): 200,
    request("api/leaderboard?rules=%ff%00&&=&rules"): 404,
    request("api/matches/%00%ed%a0%80"): 404,
    request("api/results/%00.csv"): 404,
    request("api/qr.svg?text=" + "%F0%9F%98%80" * 300): 200,
    request("api/qr.svg?text=" + "a" * 301): 400,
    request("metrics/"): 404,
    request("ws"): 426,
    request("a" * 9000): 414,
    request("?" + "a" * 9000): 414,
    request("", Content_Length=2) + b"{}": 400,
    request("", Content_Length=-2): 400,
    request("", "POST", Content_Length=2) + b"{}": 400,
    request("", "POST", Transfer_Encoding="chunked") + b"0\r\n\r\n": 400,
    request("api/lists", "POST", Content_Length="9" * 5000): 400,
    handshake("ws?a"): 101,
    handshake(X="", Y="a: b"): 101,
    handshake("healthz"): 404,
    handshake().replace(b"GET", b"POST"): 404,
    handshake(Content_Length="2") + b"{}": 400,
    handshake(Upgrade="h2c"): 426,
    handshake(Sec_WebSocket_Key="小"): 400,
    handshake(Sec_WebSocket_Key="?"): 400,
    handshake(Sec_WebSocket_Version="8"): 400,
    handshake(X="a" * 9000): 431,
    with_headers(b"Host: games.test\r\n"): 400,
    with_headers(b"no colon\r\n"): 400,
    with_headers(b"X: \xff\r\n"): 200,
    with_headers(b"X: a\r\n" * 127): 200,
    with_headers(b"X: a\r\n" * 128): 431,
    with_headers(b"X: %b\r\n" % (b"a" * 8187)): 200,
    with_headers(b"X: %b\r\n" % (b"a" * 8188)): 431,
    with_headers(b"X: %b\r\n" % (b"a" * 8000) * 4): 200,
    with_headers(b"X: %b\r\n" % (b"a" * 6000) * 5 + b"X: %b\r\n" % (b"a" * 2730)): 431,
    b"GET / HTTP/1.1\r\nX: ".ljust((32 << 10) + 1, b"a"): 400,
}


async def test_an_odd_request_gets_one_answer_and_no_traceback(quickhit_server):
    found = {it: re.findall(rb"HTTP/1\.1 (\d+) ", await exchange(quickhit_server.url, it)) for it in ODD_REQUESTS}
    assert {key[:70]: it for key, it in found.items() if it != [b"%d" % ODD_REQUESTS[key]]} == {}
