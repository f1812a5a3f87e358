"""Runs the tests of the client's modules that need no browser, and holds their Python counterparts to them."""

import json
from pathlib import Path
from random import Random
from unittest.mock import Mock

import pytest

from quickhit.games.race.messages import Go, Text
from quickhit.games.race.terminal import Terminal
from quickhit.games.race.words import all_to_type
from quickhit.games.terminal import BACKSPACE, ENTER, TAB
from quickhit.text import judge
from support.command import run
from support.needs import program

HERE = Path(__file__).parent


@pytest.mark.parametrize("file", sorted(HERE.glob("*.test.js")), ids=lambda file: file.name)
async def test_in_node(file):
    done = await run(program("node"), "--test", "--test-reporter=spec", file)
    assert done.returncode == 0, done.stdout + done.stderr


async def verdicts_of_the_page(cases, folder):
    (file := folder / "cases.json").write_text(json.dumps(cases), "utf-8")
    return json.loads((await run(program("node"), HERE / "print-verdicts.js", file, check=True)).stdout)


async def test_the_page_judges_answers_as_the_server_does(tmp_path):
    marks = [*judge.KEY_OF, *judge.KEYS_OF, *judge.DOUBLED]
    keys = [*"".join([*judge.KEY_OF.values(), *judge.KEYS_OF.values(), *judge.DOUBLED.values()])]
    others = [*"aAａ1１？，… \u3000\u00a0\t你é😀ｶﾞ￥й", "e\u0301", "constructor"]
    pieces = sorted({*marks, *keys, *others})
    random = Random(1)
    cases = [[prompt, answer] for prompt in pieces if prompt.strip() for answer in pieces]
    for _ in range(2000):
        prompt = ["a", *random.choices(pieces, k=3)]
        answer = [random.choice([piece, piece, judge.fold(piece), random.choice(pieces)]) for piece in prompt]
        cases.append(["".join(prompt), "".join(answer)])

    verdicts = await verdicts_of_the_page(cases, tmp_path)
    assert [case for case, verdict in zip(cases, verdicts, strict=True) if verdict != judge.judge(*case)] == []
    assert set(verdicts) == {"right", "wrong", "blank", "input_method"}


async def test_the_page_judges_leniently_as_the_server_does(tmp_path):
    pieces = ["sœur", "soeur", "Мёд", "мед", "قَلَم", "قلم", "ΟΔΌΣ", "οδος", "İ", "i", "ß", "SS", "が", "か"]
    pieces += ["—", "-", "--", "«a»", '"A"', "a……b", "a...b", "a......b", "a—-b", "a--b", "a---b", " "]
    cases = [[prompt, answer, True] for prompt in pieces[:-1] for answer in pieces]
    assert await verdicts_of_the_page(cases, tmp_path) == [judge.judge(*case) for case in cases]


def race_in_terminal(words, settings, keys):
    """What the server has been told after these keys. With a second left, every key is reported."""
    seat = Mock(id="me", room=Mock(settings={"unit": "wpm", **settings}))
    view = Terminal(seat)
    view.on(Text(match="match", words=words))
    view.on(Go(match="match", n=1, ms_left=1000, ms=0, score=0, keys=0, slips=0, wrong=[]))
    for key in keys:
        if key == "⎋":
            view._stuck_at = 0
        view.press({"⌫": BACKSPACE, "\n": ENTER, "⎋": TAB}.get(key, key))
    sent, slipped, skipped = [], {}, []
    for _, enter in seat.send.call_args_list:
        sent[enter["n"] - 1 :] = enter["words"]
        slipped |= dict.fromkeys(n - 1 for n in enter["slipped"])
        skipped += [n - 1 for n in enter["skipped"]]
    counts = {name: enter[name] for name in ("rest", "keys", "slips")}
    return {"sent": sent, "slipped": list(slipped), "skipped": skipped, **counts}


async def test_the_terminal_lines_up_and_counts_a_race_as_the_page_does():
    races = json.loads((await run(program("node"), HERE / "print-runs.js", check=True)).stdout)
    assert sum(race["page"]["slips"] > 1 for race in races) > 20
    for race in races:
        assert all_to_type(race["words"]) == race["toType"]
        assert race_in_terminal(race["words"], race["settings"], race["keys"]) == race["page"], race


def test_a_space_bar_that_is_held_in_a_terminal_skips_one_word():
    told = race_in_terminal(["one ", "two ", "three ", "four "], {"seconds": 60}, "one" + " " * 30 + "three ")
    assert (told["sent"], told["slips"]) == (["one ", " ", "three "], 1)
