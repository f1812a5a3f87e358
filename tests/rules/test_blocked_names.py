import pytest

import quickhit
from quickhit.options import CannotStart
from quickhit.text.blocked_names import BlockedNames

WORDS = ["ass", "cunt", "anal", "shit", "bad word", "*damn*", "笨蛋", "操", "сука", "1488"]
DISGUISED = [
    "ass", "ASS", "a s s", "a.s.s.", "A_S_S", "ａｓｓ", "áśś", "a$$", "@ss", "a55", "aaassss", "аѕѕ", "🅰🆂🆂", "ᴀꜱꜱ",
    "𝐚𝐬𝐬", "🇦🇸🇸", "a\u200ds\ufe0fs", "a\u0336s\u0336s\u0336", "BigAss", "ASSHat", "big ass 2", "ass99", "ass!",
    "sh1t", "sh!t", "shlt", "ana1", "anaI", "cvnt", "BadWord", "bad-word", "goddamnit", "你是笨蛋吗", "笨 蛋",
    "我是ass啊", "笨*蛋", "操", "Big 操", "СУКА", "cyka", "Ann 1488",
]  # fmt: skip
INNOCENT = [
    "Scunthorpe", "Cassandra", "CASSANDRA", "Assad", "Bass", "as", "Thomas Smith", "Jonas S", "Ana L.", "Ana Lopez",
    "Anaí", "Analyst", "Yoshito", "Room 455", "Ann 214880", "Bad Wordsmith", "曹操", "蛋糕", "Барсука", "***",
]  # fmt: skip


def test_disguises_are_seen_through():
    assert [name for name in DISGUISED if name not in BlockedNames(WORDS)] == []


def test_an_innocent_name_may_hold_a_word():
    assert [name for name in INNOCENT if name in BlockedNames(WORDS)] == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize("line", ["{word}\r\n", " {word} \n\n", "{number}. {word}\n", "- {word}\n", '"{word}",,\n'])
def test_a_file_is_read_however_it_was_saved(tmp_path, encoding, line):
    words = ["word", "ass", "笨蛋", "白痴", "神经病", "bad egg"]
    lines = (line.format(number=number, word=word) for number, word in enumerate(words, 1))
    (file := tmp_path / "blocked.txt").write_bytes("".join(["# Ann\n", *lines]).encode(encoding))
    assert [name for name in ["Ann", *words] if name in BlockedNames.read(file)] == words


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        (b"\n# nothing\n", "got 0"),
        (b"ass\nshit, damn\n", "line 2 has several words"),
        (b"ass\n?!\n", "line 2 has no letter"),
        (b"PK\3\4xl/workbook", "this is a workbook"),
    ],
)
async def test_a_bad_file_stops_the_start_with_its_cause(tmp_path, content, cause):
    file = tmp_path / "blocked.txt"
    if content:
        file.write_bytes(content)
    with pytest.raises(CannotStart, match=f"--blocked-names .*blocked.txt: .*{cause}"):
        async with quickhit.serve(port=0, store=":memory:", blocked_names=file):
            pass
