import assert from "node:assert/strict";
import { test } from "node:test";

import { civilTime, dateWords, furthestT, timeWords, tOf } from "../../web-client/src/scenes/space/time/calendar.ts";
import { rateWords, readClock } from "../../web-client/src/scenes/space/time/clock.ts";
import { tOfEntry } from "../../web-client/src/scenes/space/time/entry.ts";
import { instantOf, placeZone } from "../../web-client/src/scenes/space/time/zones.ts";

const tOfIso = (iso) => (Date.parse(iso) - Date.UTC(2000, 0, 1, 12)) / 86_400_000;
const entry = (fields) => ({
  day: "1",
  month: "1",
  year: "2000",
  era: "AD",
  time: "12:00",
  calendar: "historical",
  ...fields,
});

test("15 June 763 BC is Julian day 1442903, and the date names its calendar", () => {
  assert.equal(tOfEntry(entry({ day: "15", month: "6", year: "763", era: "BC" })), -1_008_642);
  assert.equal(dateWords(civilTime(-1_008_642)), "15 Jun 763 BC (Julian)");
  assert.equal(dateWords(civilTime(-1_008_642, "gregorian")), "7 Jun 763 BC");
});

test("4 October 1582 is followed by the 15th", () => {
  assert.equal(dateWords(civilTime(-152_385)), "4 Oct 1582 (Julian)");
  assert.equal(dateWords(civilTime(-152_384)), "15 Oct 1582");
  assert.throws(() => tOfEntry(entry({ day: "10", month: "10", year: "1582" })), /15 October/);
});

test("Gregorian dates agree with Date over the whole range, and every date comes back as its t", () => {
  for (let t = -furthestT; t <= furthestT; t += 997) {
    const date = new Date(Date.UTC(2000, 0, 1, 12) + t * 86_400_000);
    const { year, month, day } = civilTime(t, "gregorian");
    assert.deepEqual([year, month, day], [date.getUTCFullYear(), date.getUTCMonth() + 1, date.getUTCDate()]);
    assert.equal(tOf(civilTime(t)), t);
  }
});

test("a date that does not exist is refused with the reason", () => {
  assert.throws(() => tOfEntry(entry({ day: "29", month: "2", year: "1900" })), /February 1900 has no day 29/);
  assert.throws(() => tOfEntry(entry({ day: "1.5" })), /has no day 1.5/);
  assert.throws(() => tOfEntry(entry({ year: "0" })), /1 BC/);
  assert.throws(() => tOfEntry(entry({ year: "9000" })), /AD 8000/);
});

test("no field of a time reads 60", () => {
  const time = civilTime(tOfIso("2024-04-08T12:59:59.700Z"));
  assert.deepEqual([timeWords(time, "minutes"), timeWords(time)], ["12:59", "12:59:59"]);
});

test("a place's zone follows its summer time, and one without a zone keeps solar time", () => {
  const paris = placeZone({ timeZone: "Europe/Paris", longitudeDeg: 2.35 });
  assert.equal(paris.offsetDays(tOfIso("2025-01-15T00:00Z")) * 24, 1);
  assert.equal(paris.offsetDays(tOfIso("2025-07-15T00:00Z")) * 24, 2);
  assert.ok(Math.abs(instantOf(tOfIso("2025-03-30T01:30Z"), paris) - tOfIso("2025-03-30T00:30Z")) < 1e-8);
  assert.equal(placeZone({ timeZone: "Nowhere/Known", longitudeDeg: -90 }).offsetDays(0) * 24, -6);
});

test("the clock runs from the server's reading, and its rate is put in words", () => {
  const clock = { t: 10, atUnixS: 1000, rate: -86_400, paused: false };
  assert.equal(readClock(clock, 1003), 7);
  assert.equal(readClock({ ...clock, paused: true }, 1003), 10);
  const words = [1, 0.25, 8, 3600, -172_800].map((rate) => rateWords({ rate, paused: false }));
  assert.deepEqual(words, ["Normal speed", "4× slower", "8× faster", "1 hour a second", "2 days a second, backwards"]);
});

test("the page's clock stops and loops where the server's does", () => {
  const clock = { t: 10, atUnixS: 0, rate: 86_400, paused: false, until: 14 };
  assert.deepEqual([readClock(clock, 3), readClock(clock, 9)], [13, 14]);
  assert.equal(readClock({ ...clock, rate: -86_400 }, 9), 1);
  assert.equal(readClock({ ...clock, since: 8 }, 5), 9);
  assert.equal(readClock({ ...clock, since: 8, rate: -86_400 }, 3), 13);
});
