// The shipped unit: that each lesson is whole, and that its dates and heights are the almanac's.
import assert from "node:assert/strict";
import { after, describe, test } from "node:test";

import { startServer } from "./harness/server.js";

const server = await startServer();
after(() => server.stop());
const ask = (route, query) => server.json(`api/${route}`, query);
const listed = (await server.json("api/lessons")).lessons.filter(({ unit }) => unit);
const unit = Object.fromEntries(await Promise.all(listed.map(async ({ name }) => [name, await server.json(`api/lessons/${name}`)])));
const says = (name, words) => assert.ok(JSON.stringify(unit[name]).includes(words), `${name} does not say "${words}"`);
const dayOf = ({ utc }) => new Date(utc).toLocaleDateString("en-GB", { day: "numeric", month: "long", timeZone: "UTC" });
const londonTime = ({ utc }) =>
  new Date(Date.parse(utc) + 30_000).toLocaleTimeString("en-GB", { timeStyle: "short", timeZone: "Europe/London" });

describe("the unit", () => {
  test("has twelve lessons, each with its ages, its standard, questions that are marked, and a task", () => {
    assert.deepEqual(Object.values(unit).map(({ order }) => order), [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]);
    for (const [name, { ages, standard, steps }] of Object.entries(unit)) {
      assert.match(`${ages} ${standard}`, /^\d+-\d+ NGSS /, name);
      assert.ok(steps.filter(({ question }) => question?.answer?.length).length >= 3, name);
      assert.ok(steps.some(({ question }) => question?.kind === "task"), name);
    }
  });

  test("whatever must be tapped is in its picture", async () => {
    const taps = Object.values(unit).flatMap(({ steps }) => steps).filter(({ question }) => question?.kind === "tap");
    const named = taps.filter(({ question }) => typeof question.answer[0] === "string");
    assert.ok(named.length >= 3);
    for (const { link, question } of named) {
      const { objects } = await ask("view", { view: link, width: 960, height: 720 });
      assert.ok(objects.some(({ id, hidden }) => id.endsWith(question.answer[0]) && !hidden), link);
    }
  });

  test("gives the almanac's dates, times and heights", async () => {
    const events = async (from, to, kinds, more) => (await ask("events", { from, to, kinds, ...more })).events;
    for (const event of await events("2027-01-01", "2029-06-01", "station", { target: "mars" })) says("retrograde", dayOf(event));
    for (const [day, noon] of [["2027-06-21", "12:02"], ["2027-12-21", "11:58"]]) {
      const [rise, set] = await events(day, `${day}T23:00Z`, "rise,set", { target: "sun", at: "london" });
      says("suns-path", `at ${londonTime(rise)} and sets`);
      says("suns-path", `at ${londonTime(set)}.`);
      const { altitudeDeg } = await ask("observe", { target: "sun", at: "london", t: `${day}T${noon}Z` });
      for (const name of ["suns-path", "seasons"]) says(name, `${Math.round(altitudeDeg)} degrees up`);
    }
    const eclipses = await events("2027-01-01", "2029-01-01", "solar-eclipse,lunar-eclipse");
    for (const total of eclipses.filter(({ type }) => type === "total")) says("eclipses", `${dayOf(total)} ${total.utc.slice(0, 4)}`);
    assert.deepEqual(await events("2027-05-18T12:00Z", "2027-07-25T12:00Z", "set", { target: "sun", at: "tromso" }), []);
  });

  // Sidereus Nuncius: on 7 January two stars to the east and one to the west; on the 13th, one and three.
  test("shows Jupiter's moons where Galileo drew them", async () => {
    const sides = async ({ link }) => {
      const { objects } = await ask("view", { view: link, width: 1280, height: 720 });
      const moons = objects.filter(({ id }) => id.startsWith("sun/jupiter/"));
      const apart = new Set(moons.map(({ x }) => Math.round((x - 640) / 8)));
      return [[...apart].filter((x) => x < 0).length, [...apart].filter((x) => x > 0).length];
    };
    assert.deepEqual(await sides(unit.galileo.steps[0]), [2, 1]);
    assert.deepEqual(await sides(unit.galileo.steps[2]), [1, 3]);
  });
});
