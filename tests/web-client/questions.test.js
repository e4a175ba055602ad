import assert from "node:assert/strict";
import { test } from "node:test";

import { isRight, readNumber } from "../../web-client/src/questions/question.ts";
import { resultsCsv } from "../../web-client/src/questions/results.ts";
import { spreadForAll, spreadOf } from "../../web-client/src/questions/spread.ts";

test("a number is read as people type it, and never as another", () => {
  const rows = [
    [" 29.5 ", 29.5],
    ["29,5", 29.5],
    ["29.5 days", 29.5],
    ["29.5d", 29.5],
    ["−5", -5],
    [".5", 0.5],
    ["0,125", 0.125],
    ["384,400", 384_400],
    ["384 400", 384_400],
    ["1,234.5", 1234.5],
    ["1.234,5", 1234.5],
    ["1.234.567", 1_234_567],
    ["3.142", 3.142],
    ["3e8", 3e8],
    ["1.5 × 10^8", 1.5e8],
    ["1/4", 0.25],
    ["２９", 29],
    ["٢٩٫٥", 29.5],
    ["23.4°", 23.4],
    ...["", "many", "4 weeks", "150 million", "28-30", "1.2.3", "1/0", "1e999", "29 1/2", "28 30"].map((text) => [
      text,
      undefined,
    ]),
  ];
  for (const [typed, number] of rows) assert.equal(readNumber(typed, "days", "en"), number, typed);
  assert.equal(readNumber("384.400", "km", "de"), 384_400);
  assert.equal(readNumber("3,142", "", "de"), 3.142);
});

test("answers are marked to the edge of the tolerance, and texts as they are meant", () => {
  const marks = (question, ...answers) => answers.map((answer) => isRight(question, answer));
  assert.deepEqual(marks({ answer: [29.5], tolerance: 0.3 }, 29.2, 29.8, 29.81, "29.5"), [true, true, false, false]);
  assert.deepEqual(marks({ answer: ["Waxing gibbous"] }, " the WAXING-gibbous. ", "waning gibbous"), [true, false]);
  assert.deepEqual(marks({ answer: ["Tromsø", "Boötes", "-5", "月"] }, "tromsø", "bootes", "5", "月。", "日"), [
    true,
    true,
    false,
    true,
    false,
  ]);
  // The picture is 4 wide and 3 high, so 0.1 of its height is 0.075 of its width.
  const tap = { answer: [{ x: 0.5, y: 0.5 }], tolerance: 0.1 };
  assert.deepEqual(marks(tap, { x: 0.5, y: 0.599 }, { x: 0.574, y: 0.5 }, { x: 0.576, y: 0.5 }), [true, true, false]);
  assert.deepEqual(marks({ kind: "text" }, "anything"), [undefined]);
});

test("the class is not shown what one pupil alone wrote, and many numbers make few rows", () => {
  const question = { kind: "text", answer: ["Io"] };
  const answers = ["Europa", "io", "europa!", "something rude"];
  assert.equal(spreadOf(question, answers).rows.length, 3);
  assert.deepEqual(
    spreadForAll(question, answers).rows.map(({ label, count }) => [label, count]),
    [
      ["Europa", 2],
      ["io", 1],
      ["Other answers", 1],
    ],
  );
  const numbers = Array.from({ length: 1000 }, (_, index) => 1.1 ** (index % 200));
  const { rows } = spreadForAll({ kind: "number" }, numbers);
  assert.ok(rows.length <= 9);
  assert.equal(
    rows.reduce((sum, { count }) => sum + count, 0),
    1000,
  );
});

test("no text in the results can become a formula, wherever a spreadsheet parts the cells", () => {
  const texts = [
    "=1+1",
    "+1",
    "-1",
    "@SUM(A1)",
    " \t=1",
    "\u200b=1",
    "＝1",
    "a;=1",
    'a;"=1',
    "a\t=1",
    "a\r\n=1",
    '"=1',
  ];
  const names = Object.fromEntries(texts.map((text, id) => [id, text]));
  const csv = resultsCsv({ names, entries: [{ kind: "text", text: "", given: names }] }, "http://sky.test/");
  assert.equal(csv.split("\r\n").length, texts.length + 2);
  for (const cell of csv.split(/[,;\t\r\n]/)) assert.doesNotMatch(cell, /^["\s\u200b]*[-=+@＝]/);
});

test("the results have a row for each pupil, with numbers as numbers and views as links", () => {
  const entries = [
    { kind: "number", text: 'How "cold"?', answer: [-5], given: { a: -5, b: 5 } },
    { kind: "choice", text: "", choices: ["New", "Full"], given: { a: 2 } },
    { kind: "task", text: "Find it", given: { b: "moon" } },
  ];
  assert.equal(
    resultsCsv({ entries, names: { b: "Zoë", a: "Al", c: "Bo" } }, "http://sky.test/"),
    '\ufeff"Name","Score","Out of","Q1: How ""cold""?","Q1 mark","Q2","Q3: Find it"\r\n' +
      '"Al",1,1,-5,1,"B. Full",\r\n"Bo",0,1,,,,\r\n"Zoë",0,1,5,0,,"http://sky.test/#moon"\r\n',
  );
});
