"""What a release stored can be forgotten and deleted like anything newer."""

import pytest

from quickhit.testing import start_server
from store.samples import CLASSES, sample, serving_classes
from support.stored import assert_gone, places_of
from support.web import fetch

pytestmark = pytest.mark.parametrize("kind", ["sqlite", "redis"])


@pytest.mark.parametrize(("format", "name"), [(1, "小明"), (1, "Ann"), (3, "Ann")])
async def test_a_person_is_forgotten_and_each_replay_still_opens(kind, tmp_path, format, name):
    async with (
        sample(kind, format, tmp_path) as stored,
        start_server(store=stored, keep_days=0, allow_volatile_store=True) as server,
    ):
        person = await server.player(token=name)
        matches = (await person.history()).matches
        assert matches and await places_of(server, f'"{name}"')
        await person.forget()
        await assert_gone(server, f'"{name}"')
        for it in matches:
            assert (await fetch(server.url, f"api/matches/{it.match}")).json()["events"][-1]["type"] == "match_over"


async def test_a_ghost_and_a_namesake_go_each_with_their_own_person(kind, tmp_path, monkeypatch):
    async with sample(kind, CLASSES, tmp_path) as stored, serving_classes(stored, monkeypatch, 120) as server:
        for token in ("Ann", "Other Ann"):
            assert await places_of(server, '"Ann')
            await (await server.player(token=token)).forget()
        await assert_gone(server, '"Ann')


@pytest.mark.parametrize("deleted", ["pupils", "class"])
async def test_pupils_are_deleted(kind, tmp_path, monkeypatch, deleted):
    async with sample(kind, CLASSES, tmp_path) as stored, serving_classes(stored, monkeypatch, 120) as server:
        teacher = await server.player(token="Teacher")
        if deleted == "class":
            await teacher.delete_class(code="AAAAAA")
        else:
            for pupil in (await teacher.class_info(code="AAAAAA")).pupils:
                await teacher.roster(remove=[pupil.id], code="AAAAAA")
        for name in ("Amy", "Ben", "Cat", "Dan"):
            await assert_gone(server, f'"{name}')
