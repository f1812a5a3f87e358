"""A room whose rule file names a whole dictionary."""

import msgspec
import pytest

from quickhit.games.catalog import Catalog
from quickhit.games.contract import Chance
from quickhit.games.quickhit.messages import CreateQuickHit
from quickhit.games.quickhit.setup import QuickHitSetup, set_up

RULES = 'name = "book"\ngame = "quickhit"\nwords = "book.csv"\nlevels = [{ prompts = 100, seconds = 9 }]'


def offering(folder, entries, row="w{n},词{n}\n"):
    (folder / "book.csv").write_text("".join(row.format(n=n) for n in range(entries)), encoding="utf-8")
    (folder / "book.toml").write_text(RULES, encoding="utf-8")
    return Catalog([folder / "book.toml"])


def stored(catalog, **choices):
    return msgspec.json.encode(set_up(CreateQuickHit("quickhit", rules="book", **choices), catalog.find, None))


def dealt(data, catalog):
    match = msgspec.json.decode(data, type=QuickHitSetup).stocked(catalog.find).deal("m", [], Chance())
    assert match.hints == [it.replace("w", "词") for it in match.prompts]
    return max(int(it[1:]) for it in match.prompts), match.unranked


@pytest.mark.parametrize(("choices", "unranked"), [({}, None), ({"mode": "recall"}, "changed_rules")])
def test_a_room_stores_the_start_of_a_long_list_and_draws_from_all_of_it(tmp_path, choices, unranked):
    short = stored(offering(tmp_path, 2000), **choices)
    data = stored(catalog := offering(tmp_path, 6000), **choices)
    assert len(data) < 1.01 * len(short)
    rules = msgspec.json.decode(data, type=QuickHitSetup).rules
    assert (rules.board, rules.public()["entries"]) == (catalog.find("quickhit", "book").board, 6000)
    highest, reason = dealt(data, catalog)
    assert highest >= 2000 and reason == unranked


def test_a_room_goes_on_unranked_when_its_long_list_has_gone_changed_or_lost_its_meanings(tmp_path):
    book = offering(tmp_path, 3000)
    for choices, later in [
        ({}, Catalog()),
        ({}, offering(tmp_path, 3001)),
        ({"mode": "recall"}, offering(tmp_path, 3000, "w{n}\n")),
    ]:
        highest, reason = dealt(stored(book, **choices), later)
        assert highest < 2000 and reason == "changed_rules"
