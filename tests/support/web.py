"""HTTP and raw websockets, for what `quickhit.client` does not do."""

import asyncio
import http.client
import json
from typing import NamedTuple
from urllib.parse import urlsplit

from prometheus_client.parser import text_string_to_metric_families
from websockets.asyncio.client import connect

from quickhit.client.socket import Socket


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    def json(self):
        return json.loads(self.body)


async def fetch(url, path, method="GET", **headers):
    def request():
        parts = urlsplit(url)
        connection = http.client.HTTPConnection(parts.netloc, timeout=10)
        try:
            connection.request(method, parts.path + path, headers={k.replace("_", "-"): v for k, v in headers.items()})
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read())
        finally:
            connection.close()

    return await asyncio.to_thread(request)


async def metrics(url):
    """By sample name, with a label's value after a colon."""
    families = text_string_to_metric_families((await fetch(url, "metrics")).body.decode())
    return {":".join([it.name, *it.labels.values()]): it.value for family in families for it in family.samples}


def raw_socket(url, **options):
    return connect(url.replace("http", "ws", 1) + "ws", proxy=None, create_connection=Socket, **options)


async def ask(socket, message):
    await socket.send(message if isinstance(message, str | bytes) else json.dumps(message))
    return json.loads(await socket.recv())


async def eventually(probe, wanted, seconds=10):
    """For state that announces itself to nobody, such as a metric."""
    deadline = asyncio.get_running_loop().time() + seconds
    while (found := await probe()) != wanted:
        assert asyncio.get_running_loop().time() < deadline, f"still {found!r}, not {wanted!r}"
        await asyncio.sleep(0.02)
