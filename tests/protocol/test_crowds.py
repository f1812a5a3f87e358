"""In a crowd, news of others shares writes, and none is lost or overtaken."""

from quickhit.web.websocket import WebSocket


async def test_hits_reach_a_silent_watcher_in_order_and_in_few_writes(server, monkeypatch):
    watcher, *typists = await server.match("quickhit", players=13, rules="words", watch=True)
    await watcher.send("start")
    prompts = [await typist.expect("prompt") for typist in typists]
    link, writes, flush = server._inner.sessions.directory.online[watcher.id].link, [], WebSocket.flush
    monkeypatch.setattr(WebSocket, "flush", lambda self: (self is link and writes.append(1)) or flush(self))
    for typist, prompt in zip(typists, prompts, strict=True):
        await typist.answer(1, prompt.text)
        await typist.expect("hit", player=typist.id)
    assert [(await watcher.expect("hit")).player for _ in typists] == [typist.id for typist in typists]
    assert len(writes) < len(typists) / 2


async def test_a_room_that_always_has_a_move_waiting_still_shows_progress(server, monkeypatch):
    ann, bob = await server.match("quickhit", rules="words")
    await ann.expect("prompt")
    store, append = server._inner.node.store, server._inner.node.store.append

    async def with_another_move_waiting(batch):
        await ann.answer(1, "wrong")
        await (await ann._socket.ping())
        return await append(batch)

    monkeypatch.setattr(store, "append", with_another_move_waiting)
    await ann.answer(1, "wrong")
    await ann.send("typing", n=1, chars=1)
    await bob.expect("progress")
    monkeypatch.undo()
