import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quickhit.protocol import Command, Error, Hello, encode
from support.games import CODEC

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner, max_size=3),
    max_leaves=5,
)


def check(data):
    result = CODEC.decode(data)
    assert isinstance(result, Command) or result.code == "bad_message"
    assert json.loads(encode(Error("code", "Its ref can be echoed.", result.ref)))["code"] == "code"


@given(st.sampled_from(CODEC.commands), st.data())
def test_any_values_give_a_command_or_bad_message(kind, data):
    fields = data.draw(st.dictionaries(st.sampled_from(kind.__struct_fields__), VALUES))
    check(json.dumps({"type": kind.__struct_config__.tag, **fields}).encode())


@given(st.binary(max_size=6), st.integers(0, 50), st.integers(0, 5))
def test_any_bytes_give_a_command_or_bad_message(scrap, at, cut):
    data = b'{"type":"answer","n":1,"text":"\\u4f60a","ref":[{}]}'
    check(data[:at] + scrap + data[at + cut :])


@pytest.mark.parametrize(
    "data",
    [
        b'{"type":"hello","name":"\\ud800"}',
        b'{"type":"hello","name":"\xff"}',
        b'{"type":"ready","ready":1,"ref":"\xff"}',
        b'{"type":"ping","ref":1e999}',
        b'{"type":"ping","ref":' + b"9" * 5000 + b"}",
        b'{"type":"ping","x":' + b"[" * 30_000 + b"]" * 30_000 + b"}",
        b'"' + b'\\"[' * 20_000,
    ],
    ids=range(7),
)
def test_awkward_json_is_a_bad_message(data):
    assert CODEC.decode(data).code == "bad_message"
    check(data)


def test_brackets_in_text_are_not_nesting():
    assert CODEC.decode(json.dumps({"type": "hello", "name": '"' + "[{" * 50}).encode()) == Hello('"' + "[{" * 50)
