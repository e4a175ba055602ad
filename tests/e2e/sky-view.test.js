import assert from "node:assert/strict";
import { describe, test } from "node:test";

import * as web from "./harness/browser.js";
import { setStage } from "./harness/stage.js";
import { until } from "./harness/until.js";

const stage = await setStage();
const paris = { latitude: 48.85, longitude: 2.35 };
const radians = (degrees) => (degrees * Math.PI) / 180;

/** Gives the page a compass. The function that it returns holds the phone upright, toward an azimuth and elevation. */
async function emulateSensor(page) {
  const session = await page.context().newCDPSession(page);
  const type = "absolute-orientation";
  await session.send("Emulation.setSensorOverrideEnabled", { type, enabled: true });
  return (azimuthDeg, elevationDeg) => {
    const [yaw, tilt] = [radians(-azimuthDeg) / 2, radians(90 + elevationDeg) / 2];
    const { sin, cos } = Math;
    const quaternion = {
      x: cos(yaw) * sin(tilt),
      y: sin(yaw) * sin(tilt),
      z: sin(yaw) * cos(tilt),
      w: cos(yaw) * cos(tilt),
    };
    return session.send("Emulation.setSensorOverrideReadings", { type, reading: { quaternion } });
  };
}

/** Waits until the camera looks within a degree of a J2000 position. */
function facing(page, raDeg, decDeg) {
  const [ra, dec] = [radians(raDeg), radians(decDeg)];
  const star = [Math.cos(dec) * Math.cos(ra), Math.cos(dec) * Math.sin(ra), Math.sin(dec)];
  return until(`a view toward ${raDeg}, ${decDeg}`, async () => {
    const { forward } = (await stage.view(page, (await web.latest(page, "state")).link)).camera;
    return forward.reduce((sum, part, axis) => sum + part * star[axis], 0) > Math.cos(radians(1));
  });
}
const facingPolaris = (page) => facing(page, 37.955, 89.264);

describe("the sky view", () => {
  test("facing north in Paris, tilted up by the latitude, shows Polaris; lining up corrects a bad compass", async (t) => {
    const page = await stage.open(t, "#mars;t=0.00000", {
      ...web.phone,
      geolocation: paris,
      permissions: ["geolocation", "accelerometer", "gyroscope", "magnetometer"],
    });
    const hold = await emulateSensor(page);
    await hold(0, paris.latitude);
    await web.press(page, "Menu", "Sky view");
    const { landed, clock, layers } = await web.statusOf(page, ({ skyView }) => skyView);
    assert.ok(landed && layers.figures && layers.starNames);
    assert.ok(Math.abs(clock.t - (Date.now() - Date.UTC(2000, 0, 1, 12)) / 86_400_000) < 0.01);
    await facingPolaris(page);
    await web.assertAccessible(page);

    const lastPose = () => page.sent.findLast(({ type }) => type === "pose");
    await hold(20, paris.latitude);
    const settledZ = Math.abs(Math.sin(radians(10)) * Math.cos(radians(90 + paris.latitude) / 2));
    await until("the turned pose", () => Math.abs(Math.abs(lastPose().q[2]) - settledZ) < 5e-4);
    await web.press(page, "Line up", "Polaris", /^Polaris: aim/);
    await until("a calibration", () => Math.abs(lastPose().calibration[2]) > 0.1);
    const { calibration } = lastPose();
    await until("the calibrated address", () => /s=\w*A/.test(page.url()));

    page.received.length = page.sent.length = 0;
    await page.reload();
    await hold(20.01, paris.latitude);
    await until("the remembered calibration", () => String(lastPose()?.calibration) === String(calibration));
    await facingPolaris(page);
    await web.press(page, "Leave");
    await web.statusOf(page, ({ skyView }) => !skyView);
  });

  test("an upright iPad, whose screen.orientation reads 90, shows the sky upright", async (t) => {
    const init = () => {
      Object.defineProperty(screen.orientation, "angle", { value: 90 });
      Object.defineProperty(window, "orientation", { value: 0 });
    };
    const permissions = ["accelerometer", "gyroscope", "magnetometer"];
    const page = await stage.open(t, "#earth/paris;s=A", { ...web.phone, permissions, init });
    const hold = await emulateSensor(page);
    await hold(0, 0);
    const { q } = await until("a pose", () => page.sent.findLast(({ type }) => type === "pose"));
    // A quarter turn about east, and none about the line of sight.
    assert.deepEqual(
      q.map((part) => Math.abs(part).toFixed(2)),
      ["0.71", "0.00", "0.00", "0.71"],
    );
  });

  test("without a position, a place is chosen by search", async (t) => {
    const page = await stage.open(t, "", { ...web.phone, permissions: ["accelerometer", "gyroscope", "magnetometer"] });
    await (
      await emulateSensor(page)
    )(180, 33.87);
    await web.press(page, "Menu", "Sky view");
    await page.getByRole("combobox", { name: "Your town or city" }).fill("sydney");
    await page
      .getByRole("option", { name: /Australia/ })
      .first()
      .tap();
    await facing(page, 0, -90);
  });

  test("on plain HTTP the button is disabled and says why", async (t) => {
    const page = await stage.open(t, web.insecure(stage.server.url), web.phone);
    await web.press(page, "Menu");
    assert.ok(await web.button(page, "Sky view").isDisabled());
    await page.getByText("only to https:// pages").waitFor();
  });

  test("a refusal of the sensors is explained, and touch still works", async (t) => {
    const init = () => (DeviceOrientationEvent.requestPermission = async () => "denied");
    const page = await stage.open(t, "#sun/earth", { ...web.phone, init });
    await web.press(page, "Menu", "Sky view");
    assert.match(await page.getByRole("alert").textContent(), /motion sensors/);
    await web.press(page, "Dismiss", "Close", "Pause");
    await web.statusOf(page, ({ clock, skyView }) => clock.paused && !skyView);
  });
});
