// The steps that every journey through a class takes.
import * as web from "./browser.js";
import { until } from "./until.js";

export const small = { viewport: { width: 480, height: 400 } };
export const shows = (page, text) => page.getByText(text).first().waitFor();
export const linkOf = async (page) => (await web.latest(page, "state")).link;

/** Leaves the invitation open, and gives the code as it is shown there. */
export async function startClass(teacher) {
  await web.press(teacher, "Menu", "Start a class");
  await teacher.getByRole("img", { name: /QR code/ }).waitFor();
  return teacher.locator(".class-code").textContent();
}

export async function giveName(pupil, name) {
  await pupil.getByLabel("Your name", { exact: true }).fill(name);
  await web.press(pupil, "Done");
  return pupil;
}

export async function joinByForm(page, code, name) {
  await page.getByLabel("Class code").fill(code);
  await page.getByLabel("Your name").fill(name);
  await web.press(page, "Join");
}

export async function playLesson(page, title) {
  await web.press(page, "Menu", "Lessons");
  await page.getByRole("link", { name: title }).click();
}

export function allSee(leader, followers) {
  return until("everyone to show the leader's still", async () => {
    await Promise.all([leader, ...followers].map((page) => web.painted(page, ({ still }) => still)));
    const [wanted, ...shown] = await Promise.all([leader, ...followers].map(web.thumbnail));
    return shown.every((each) => web.difference(wanted, each) < 0.5);
  });
}
