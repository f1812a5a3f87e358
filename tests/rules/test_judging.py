import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quickhit.players.codes import CODE_ALPHABET, new_code, read_code
from quickhit.protocol import Refused
from quickhit.text.characters import BadText
from quickhit.text.judge import judge
from quickhit.text.lines import clean_lines
from quickhit.text.names import clean_name


@pytest.mark.parametrize(
    ("prompt", "answer", "verdict"),
    [
        ("<>?,/", "《》？，、", "right"),
        ("<>?,*/+", "＜＞？、＊・＋".replace("、", "，"), "right"),
        ("a\\b/c", "a、b、c", "right"),
        ("a\\b", "a/b", "wrong"),
        ('"it\'s" [ok].', "“it’s” 【ok】。", "right"),
        ("^_$`", "……——￥·", "right"),
        ("well--so...", "well—so…", "right"),
        ("abc", "\u3000ａｂｃ\n", "right"),
        ("你好，世界。", "你好,世界.", "right"),
        ("一、二", "一/二", "right"),
        ("café", "cafe\u0301", "right"),
        ("<>", "》《", "wrong"),
        ("<>", "、。", "wrong"),
        ("abc", "Abc", "wrong"),
        ("你好", "您好", "wrong"),
        ("ni", "你", "input_method"),
        ("abc", "фис", "input_method"),
        ("abc", "\u3000 ", "blank"),
    ],
)
def test_an_answer_is_judged_by_the_keys_that_typed_it(prompt, answer, verdict):
    assert judge(prompt, answer) == verdict


@pytest.mark.parametrize(
    ("prompt", "answers"),
    [
        ("tea—or milk", ["tea-or milk", "tea--or milk", "tea–or milk"]),
        ("«Луна»", ['"Луна"', "<<Луна>>", "“Луна”"]),
        ("as……as", ["as...as", "as......as", "as^as", "as…as"]),
        ("as ⋯ as", ["as ... as", "as … as"]),
        ("好——走", ["好_走", "好--走", "好—走"]),
        ("isnˈt мʼята", ["isn't м'ята", "isn’t м’ята"]),
        ("it's", ["it\u1fbds", "it´s", "it′s"]),
        ("a;b,c?", ["a؛b،c؟"]),
        ("a—-b", ["a--b", "a---b"]),
        ("……" * 40, ["......" * 40]),
    ],
)
def test_a_look_alike_of_a_punctuation_key_is_that_key(prompt, answers):
    assert [answer for answer in answers if judge(prompt, answer) != "right"] == []


@pytest.mark.parametrize(
    ("prompt", "answer"),
    [("-", "—"), ("--", "——"), ('"', "<<"), ("'", "`"), ("a—b", "a---b"), ("a—b", "ab"), ("a", f"a{' ' * 99}b")],
)
def test_other_keys_do_not_pass_for_a_look_alike(prompt, answer):
    assert judge(prompt, answer) == judge(prompt, answer, lenient=True) == "wrong"


@pytest.mark.parametrize(
    ("prompt", "answer"),
    [("sœur", "soeur"), ("мёд", "мед"), ("قَلَم", "قلم"), ("chá", "cha"), ("Straße", "STRASSE"), ("Đường", "duong"),
     ("ΟΔΌΣ", "οδος"), ("İzmir", "izmir"), ("Paris", "paris"), ("می\u200cروم", "میروم")],
)  # fmt: skip
def test_case_and_accents_are_ignored_only_when_lenient(prompt, answer):
    assert (judge(prompt, answer), judge(prompt, answer, lenient=True)) == ("wrong", "right")


@pytest.mark.parametrize(("prompt", "answer"), [("がき", "かき"), ("कुल", "कल"), ("ดี", "ด"), ("학", "하"), ("≠", "=")])
def test_a_mark_that_makes_another_letter_is_no_accent(prompt, answer):
    assert judge(prompt, answer, lenient=True) == "wrong"


@given(st.text(st.characters(min_codepoint=33, max_codepoint=126), min_size=1), st.data())
def test_full_width_is_right_and_any_other_key_is_wrong(prompt, data):
    assert judge(prompt, "".join(chr(ord(char) + 0xFEE0) for char in prompt)) == "right"
    other = data.draw(st.characters(min_codepoint=33, max_codepoint=126).filter(lambda char: char != prompt[0]))
    assert judge(prompt, other + prompt[1:]) == "wrong"


@pytest.mark.parametrize("name", ["小明", "x" * 24, "👩\u200d👩\u200d👧", "می\u200cخواهم", "=1+1", "<b>", "❤\ufe0f"])
def test_a_name_may_be_in_any_script(name):
    assert clean_name(f" {name} ") == name


@pytest.mark.parametrize(
    "name", ["", "  ", "x" * 25, "a\nb", "a\n", "a\0", "\u202eabc", "a\u2066b", "\u200d", "\u3164"]
)
def test_blank_long_and_controlling_names_are_refused(name):
    with pytest.raises(Refused) as refused:
        clean_name(name)
    assert refused.value.code == "bad_name"


def test_a_pile_of_accents_is_never_normalised_whole(monkeypatch):
    pile, lengths, normalize = "a" + "\u0301" * 16_000 + "\u0316" * 16_000, [0], unicodedata.normalize
    monkeypatch.setattr(unicodedata, "normalize", lambda form, text: lengths.append(len(text)) or normalize(form, text))
    assert judge("é", pile) == "wrong"
    with pytest.raises(Refused, match="at most 24"):
        clean_name(pile)
    with pytest.raises(BadText, match="line 1 has 32001 characters"):
        clean_lines([pile])
    assert max(lengths) < 100


def test_codes_have_no_look_alikes_and_are_read_as_people_type_them():
    assert set(new_code()) <= set(CODE_ALPHABET)
    assert not set(CODE_ALPHABET) & set("0O1IL2Z5S8B6GUV")
    for typed in ("acd 347", "ACD-347", " ａｃｄ－３４７\u3000", "acdー347"):
        assert read_code(typed) == "ACD347"
