"""A host learns which list the room has."""

import pytest

from quickhit.client import OwnList, Rejected


async def test_only_the_host_reads_the_list_and_its_id_changes_with_it_alone(server):
    ann, bob = await server.player(), await server.player()
    first = await ann.create("quickhit", words=["fig", "plum"], hints=["无花果", ""], list_name="Fruit")
    assert await ann.own_list() == OwnList("Fruit", ["fig", "plum"], ["无花果", ""])
    await bob.join(first.code)
    with pytest.raises(Rejected, match="Only the host"):
        await bob.own_list()

    await ann.configure(lenient=True)
    assert ann.room.list_id == first.list_id
    await ann.configure(words=["fig", "pear"])
    assert ann.room.list_id not in (first.list_id, None)
    await ann.configure(rules="letters")
    assert (ann.room.list_id, await ann.own_list()) == (None, OwnList())

    await ann.create("race", text="Rain fell.")
    assert await ann.own_list() == OwnList(text="Rain fell.")
