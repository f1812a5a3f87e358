"""Class lists as teachers paste and save them."""

import pytest

from quickhit.rooms.roster import MAX_PUPILS
from support.lists import asked, read, uses

TWO = ["Ivy Chen", "Omar Diallo"]
THREE = ["高远", "宋晓雨", "欧阳明月"]


def roster(content, file="", **choices):
    return read(content, file, kind="roster", **choices)


@pytest.mark.parametrize("file", ["", "7b.csv"])
@pytest.mark.parametrize(
    ("content", "names"),
    [
        ("Ivy Chen\r\n\r\n Omar  Diallo \r\n", TWO),
        ("\ufeffFull name\nIvy Chen\nOmar Diallo", TWO),
        ("Class 4B\nName:\n1. Ivy Chen\n2) Omar Diallo\nTotal", TWO),
        ("1. Ivy Chen 2. Omar Diallo", TWO),
        ("Ivy Chen\tOmar Diallo", TWO),
        ("Ivy Chen, Omar Diallo", TWO),
        ("Ivy Chen <ivy@example.org>; Omar Diallo <omar@example.org>", TWO),
        ("Given name,Family name,Mail\nIvy,Chen,ivy@example.org\nOmar,Diallo,omar@example.org", TWO),
        ("Surname; First name\nChen; Ivy\n;\nDiallo; Omar", TWO),
        ("Nr;Name;Vorname\n1;Chen;Ivy\n2;Diallo;Omar", TWO),
        ("Lake School\t\t\nName:\tB. Holt\t\nSeat\tCode\tPupil\n1\tP7\tIvy Chen\n2\tP8\tOmar Diallo\n3\t\t", TWO),
        ("Sno.\tAd soyad\n1\tIvy Chen\n2\tOmar Diallo", TWO),
        ('Student,ID\nPoints Possible,\n"Chen, Ivy",7\nOmar,8\n"Student, Test",9', ["Chen, Ivy", "Omar"]),
        ("Chen, Ivy; Diallo, Omar", ["Chen, Ivy", "Diallo, Omar"]),
        ("Ann, Bob; Cy,\nDi, Ed", ["Ann", "Bob", "Cy", "Di", "Ed"]),
        ("Cy\n\u3164\nDi", ["Cy", "Di"]),
        ("3 Cy\n- Di", ["Cy", "Di"]),
        ("二班名单\n序号\t性别\t姓名\n1\t男\t高　远\n2\t女\t宋晓雨\n3\t女\t欧阳明月", THREE),
        ("二班名单\n座号 姓名 性别\n1 高 远 男\n2 宋晓雨 女\n3 欧阳明月 女", THREE),
        ("座号\t姓名\t座号\t姓名\n1\t高远\t3\t欧阳明月\n2\t宋晓雨\t4\t", THREE),
        ("姓,名\n高,远\n宋,晓雨\n欧阳,明月", THREE),
        ("20240101\t高远\n20240102\t宋晓雨\n20240103\t欧阳明月", THREE),
        ("高远、宋晓雨，欧阳明月", THREE),
        ("高远，宋晓雨\n欧阳明月", THREE),
        ("1、高远\n（2）宋晓雨\n3欧阳明月", THREE),
        ("1、高远 2、宋晓雨 3、欧阳明月", THREE),
        ("1 高远 2 宋晓雨 3 欧阳明月", THREE),
        ("高远 宋晓雨 欧阳明月", THREE),
        ("番号,氏名\n1,中村 葵\n2,小川 大輝", ["中村 葵", "小川 大輝"]),
        ("01\n02", ["01", "02"]),
        ("Pupil 1\nPupil 2", ["Pupil 1", "Pupil 2"]),
        ("x" * 60, ["x" * 60]),
    ],
)
def test_a_class_list_is_read_with_nothing_to_ask(content, names, file):
    found = roster(content, file)
    assert (found.get("names"), found["questions"]) == (names, [])


@pytest.mark.parametrize(
    ("content", "names", "question"),
    [
        ("Class 4B\nIvy Chen\nOmar Diallo", TWO, "heading"),
        ("Chen, Ivy\nDiallo, Omar", ["Chen, Ivy", "Diallo, Omar"], "separator"),
        ("7001\tIvy\tChen\tF\n7002\tOmar\tDiallo\tM", TWO, "name_columns"),
        ("ivy@example.org,Ivy Chen,7B\nomar@example.org,Omar Diallo,7B", TWO, "name_columns"),
        ("1\tIvy Chen\t2\tOmar Diallo\n3\tUma Rao\t\t", ["Ivy Chen", "Uma Rao", "Omar Diallo"], "name_columns"),
        ("高远 男\n宋晓雨 女\n欧阳明月 女", THREE, "name_columns"),
        ("Ivy Chen\tStudent\nOmar Diallo\tStudent", TWO, "name_columns"),
        ("中村 花子\n小川 大輝", ["中村花子", "小川大輝"], "name_columns"),
        ("Uma Rao\nPupil\nIvy Chen\nOmar Diallo", TWO, "heading"),
        ("Name,ID\nIvy Chen,7\nOmar Diallo,8\nPrinted today,", [*TWO, "Printed today"], "odd_rows"),
        ("Ivy Chen\nOmar Diallo\nIvy Chen", [*TWO, "Ivy Chen"], "repeats"),
        ("Name,Event\nIvy Chen,in\nOmar Diallo,in\nIvy Chen,out\nOmar Diallo,out", TWO, "repeats"),
    ],
)
def test_a_doubt_is_a_question_beside_the_likeliest_reading(content, names, question):
    found = roster(content)
    assert found["names"] == names and question in asked(found)


def test_each_question_goes_when_it_is_answered():
    content = "Name,ID\nIvy Chen,7\nOmar Diallo,8\nIvy Chen,9\nB. Holt,"
    assert asked(roster(content)) == {
        "repeats": {"name": "Ivy Chen", "count": 1, "kept": 1},
        "odd_rows": {"name": "B. Holt", "count": 1, "rows": "5"},
    }
    found = roster(content, repeats=False, skip="5")
    assert (found["names"], found["questions"]) == (TWO, [])
    assert uses(found) == {1: "heading", 2: "entry", 3: "entry", 4: "repeat", 5: "skipped"}
    assert found["left_out"] == {"heading": 1, "repeat": 1, "skipped": 1, "cells": 2}
    found = roster(content, repeats=False, keep="4-5")
    assert (found["names"], found["questions"]) == ([*TWO, "Ivy Chen", "B. Holt"], [])


def test_the_host_joins_columns_and_reads_blocks():
    content = "Chen, Ivy, Rao, Uma\nDiallo, Omar, ,"
    found = roster(content, separator="comma", name_columns="2,1;4,3", heading=False)
    assert (found["names"], found["name_columns"], found["questions"]) == ([*TWO, "Uma Rao"], [[2, 1], [4, 3]], [])
    assert roster(content, separator="comma", name_columns="5")["code"] == "choice"


@pytest.mark.parametrize(
    ("content", "code", "cause"),
    [
        ("", "empty", "no names"),
        ("First name,Last name\n", "empty", "no names"),
        ("Ivy\n" + "x" * 61, "long", "Line 2 has 61 characters, and the limit is 60"),
        ("".join(f"Pupil {number}\n" for number in range(MAX_PUPILS + 1)), "many_names", "has 201"),
    ],
    ids=["nothing", "a heading", "a long name", "too many"],
)
def test_a_refusal_comes_with_the_table_to_untick_rows_in(content, code, cause):
    found = roster(content)
    assert found["code"] == code and cause in found["error"] and len(found["table"]) == len(content.splitlines())


def test_a_class_may_be_as_large_as_a_roster():
    assert roster("".join(f"Pupil {number}\n" for number in range(MAX_PUPILS)))["total"] == MAX_PUPILS


@pytest.mark.parametrize(
    ("content", "names"),
    [
        ("Surname,Forename\nChen,Ivy\nDiallo,Omar\nTotal: 2,", TWO),
        ("Class 5A\nTeacher: Mrs Hall\n\n1. Ivy Chen\n2. Omar Diallo", TWO),
        ("Group 1\nIvy Chen\n\nGroup 2:\nOmar Diallo", TWO),
        ("第一组：高远、宋晓雨\n第二组：欧阳明月", THREE),
        ("序号,姓名\n1,高远\n2,宋晓雨\n3,欧阳明月\n合计,3人", THREE),
        ('Ivy Chen <ivy@example.org>; "Diallo, Omar" <omar@example.org>', ["Ivy Chen", "Diallo, Omar"]),
        ("Team A\nTeam B", ["Team A", "Team B"]),
        ("Teacher\nIvy Chen", ["Teacher", "Ivy Chen"]),
    ],
)
def test_captions_totals_and_the_names_of_groups_are_no_pupils(content, names):
    assert roster(content)["names"] == names
