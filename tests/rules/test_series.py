from quickhit.games.quickhit.messages import ConfigureQuickHit as Configure
from quickhit.protocol import Leave, Start, Stop
from support.table import Table

WORDS = ["cat"]


def race(table, *in_order):
    """Those who are not named score nothing."""
    table.host.do(Start())
    for person in in_order:
        person.type(after_ms=500)
    table.wait(60_000)


def table_of(standings):
    return [(it["player"], it["rank"], it["points"], it.get("rank_before")) for it in standings]


def test_a_race_gives_a_point_and_one_for_each_racer_below_and_the_last_ends_the_series():
    table = Table("quickhit", words=WORDS)
    ann, bob, cai = table.host, table.enter("bob"), table.enter("cai")
    ann.do(Configure(series=2))
    race(table, ann, bob)
    series = cai.last("room")["series"]
    assert (series["matches"], series["played"], cai.all("series_over")) == (2, 1, [])
    assert table_of(series["standings"]) == [("ann", 1, 3, None), ("bob", 2, 2, None), ("cai", 3, 0, None)]

    ann.do(Start())
    ann.do(Stop())
    table.crash(down_ms=1000)
    ann, bob, cai = ann.resume(), bob.resume(), cai.resume()
    assert cai.last("room")["series"] == series
    table.host = ann

    cai.do(Leave())
    late = table.enter("dee")
    race(table, bob, late, ann)
    assert [it["type"] for it in late.got[-3:]] == ["match_over", "series_over", "room"]
    final = [("bob", 1, 5, 2), ("ann", 2, 4, 1), ("dee", 3, 2, None), ("cai", 4, 0, 3)]
    assert table_of(late.last("series_over")["standings"]) == final
    assert table_of(late.resume().last("series_over")["standings"]) == final

    race(table, ann)
    assert table_of(ann.last("room")["series"]["standings"])[0] == ("ann", 1, 3, None)


def test_a_series_can_be_lengthened_or_ended_and_has_its_limits():
    table = Table("quickhit", words=WORDS)
    ann = table.host
    for matches in (1, 21, -1):
        assert ann.do(Configure(series=matches)) == ["bad_message"]
    ann.do(Configure(series=2))
    race(table, ann)
    ann.do(Configure(series=20))
    assert (table.state.series.matches, table.state.series.played) == (20, 1)
    ann.do(Configure(series=0))
    assert table.state.series is None
