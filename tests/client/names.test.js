import assert from "node:assert/strict";
import { test } from "node:test";
import { readNames } from "../../static/js/room/class/names.js";

/** What teachers paste, and the names in it. */
const PASTES = [
  ["Ann Lee\r\n\r\n Bob \r\n", ["Ann Lee", "Bob"]],
  ["﻿Name\nAnn\nBob", ["Ann", "Bob"]],
  ["Class 4B\n1. Ann\n2) Bob\n3 Cy\n- Di", ["Ann", "Bob", "Cy", "Di"]],
  ["1. Ann 2. Bob", ["Ann", "Bob"]],
  ["Ann, Bob; Cy,\nDi, Ed", ["Ann", "Bob", "Cy", "Di", "Ed"]],
  ["Smith, John\nLee, Ann", ["Smith, John", "Lee, Ann"]],
  ['No,Name,Sex\n1,"Lee, Ann",F\n2,Bob,M', ["Lee, Ann", "Bob"]],
  ["Surname\tFirst name\nLee\tAnn\n\t\nO'Neil\tBob", ["Ann Lee", "Bob O'Neil"]],
  ["Ann\tBob\tCy", ["Ann", "Bob", "Cy"]],
  ["三年级二班名单\n序号\t性别\t姓名\n1\t女\t欧阳娜娜\n2\t男\t张　三", ["欧阳娜娜", "张三"]],
  ["20240101\t张三\n20240102\t李四", ["张三", "李四"]],
  ["张三、李四，王小五", ["张三", "李四", "王小五"]],
  ["张三，李四\n王五，赵六", ["张三", "李四", "王五", "赵六"]],
  ["1、张三\n2、李四\n（3）王五\n4赵六", ["张三", "李四", "王五", "赵六"]],
  ["1、张三 2、李四", ["张三", "李四"]],
  ["1 张三 2 李四", ["张三", "李四"]],
  ["张三 李四 王小五", ["张三", "李四", "王小五"]],
  ["01\n02", ["01", "02"]],
  ["Pupil 1\nPupil 2", ["Pupil 1", "Pupil 2"]],
  ["", []],
];

for (const [text, names] of PASTES) {
  test(`the class list ${JSON.stringify(text)} is read`, () => assert.deepEqual(readNames(text).names, names));
}
