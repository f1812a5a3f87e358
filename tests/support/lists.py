"""Reading a list as the lobby does, in the test's own process."""

from quickhit.text.reader.preview import Query, preview


def read(content, file="", **choices):
    return preview(content.encode() if isinstance(content, str) else content, Query(file=file, **choices))


def pairs(content, file="", **choices):
    found = read(content, file, **choices)
    assert "error" not in found, found["error"]
    return list(zip(found["words"], found["hints"], strict=True))


def asked(found):
    return {question["code"]: question["values"] for question in found["questions"]}


def uses(found):
    return {row["number"]: row["use"] for row in found["table"]}
