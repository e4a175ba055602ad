import assert from "node:assert/strict";
import { test } from "node:test";

import { bareCode } from "../../web-client/src/classroom/code.ts";
import { lessonFile } from "../../web-client/src/lessons/lesson.ts";
import { embedSnippet, snapshotUrl } from "../../web-client/src/ui/share-text.ts";

test("a class code is the same however it is typed or pasted", () => {
  const typed = [
    "KM7PX3RA",
    " km7p-x3ra ",
    "km7p – x3ra",
    "km7p%20x3ra",
    "ＫＭ７ＰＸ３ＲＡ",
    "http://10.0.0.2:4177/sky/km7px3ra/#sun/earth",
  ];
  for (const text of typed) assert.equal(bareCode(text), "KM7PX3RA", text);
});

test("a lesson file has its version, and a name that any system can save", () => {
  const { name, text } = lessonFile({
    title: "Été: Sun/Moon?",
    description: "",
    steps: [{ link: "moon", caption: "Hi", title: "" }],
  });
  assert.equal(name, "été-sun-moon.json");
  assert.deepEqual(JSON.parse(text), {
    kind: "orrery.lesson/1",
    title: "Été: Sun/Moon?",
    steps: [{ link: "moon", caption: "Hi" }],
  });
});

test("an embedded picture's link survives the query, and its description stays text", () => {
  const [link, size] = ["sun@1,2,3e+21m;t=1&x#y", { width: 8, height: 6 }];
  const src = snapshotUrl("http://host/sky/", link, size, "jpg");
  assert.equal(new URL(src).searchParams.get("view"), link);
  assert.match(
    embedSnippet(src, size, '"><b>'),
    /&amp;width=8&amp;height=6" width="8" height="6" alt="&quot;>&lt;b>">$/,
  );
});
