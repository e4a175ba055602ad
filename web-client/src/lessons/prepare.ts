// What the server must work out before a step is shown: its view from home, and the picture for a tap.
import { useEffect, useState } from "preact/hooks";

import { home } from "../almanac/state";
import { session } from "../page";
import { type Answer, pictureShape, type Question, type Spot } from "../questions/question";
import { messageOf, request } from "../ui/api";
import type { Step } from "./lesson";

export interface Prepared {
  link: string;
  /** A tap's has its picture, and spots in place of names. */
  question?: Question;
  /** Why the link or the question is not as the step has it. */
  problem?: string;
}

const heightPx = 720;
const answerWithinMs = 15_000;
/** So that "tonight" is one moment for as long as a step is looked at. */
const keptMs = 600_000;
const answers = new Map<string, { askedMs: number; body: Promise<unknown> }>();

function askOnce<Body>(route: string, query: Record<string, string>): Promise<Body> {
  const key = JSON.stringify([route, query]);
  let known = answers.get(key);
  if (!known || Date.now() - known.askedMs > keptMs) {
    const patience = new AbortController();
    setTimeout(() => patience.abort(), answerWithinMs);
    known = { askedMs: Date.now(), body: request(session.url(route, query), { signal: patience.signal }) };
    answers.set(key, known);
    known.body.catch(() => answers.delete(key));
  }
  return known.body as Promise<Body>;
}

export const linkFrom = async (at: string, view: string): Promise<string> =>
  (await askOnce<{ link: string }>("api/at-home", { view, at })).link;

/** The link with its time fixed, and what can be seen in its picture. */
export async function contentsOf(view: string): Promise<{ picture: string; things: (Spot & { id: string })[] }> {
  const size = { width: String(heightPx * pictureShape), height: String(heightPx) };
  const { link, objects } = await askOnce<{
    link: string;
    objects: { id: string; x: number; y: number; radius: number; hidden: boolean }[];
  }>("api/view", { view, ...size });
  const things = objects
    .filter(({ hidden }) => !hidden)
    .map(({ id, x, y, radius }) => ({ id, x: x / heightPx / pictureShape, y: y / heightPx, reach: radius / heightPx }))
    .filter(({ x, y }) => Math.min(x, y) >= 0 && Math.max(x, y) <= 1);
  return { picture: link, things };
}

export async function withPicture(question: Question, view: string): Promise<Question> {
  if (question.kind !== "tap") return question;
  const { picture, things } = await contentsOf(view);
  const spotOf = (answer: Answer): Answer => {
    if (typeof answer !== "string") return answer;
    const thing = things.find(({ id }) => `/${id}`.endsWith(`/${answer.toLowerCase()}`));
    if (!thing) throw new Error(`“${answer}” is not in the picture.`);
    return { x: thing.x, y: thing.y, reach: thing.reach };
  };
  return { ...question, picture, answer: question.answer?.map(spotOf) };
}

/** It never fails. A step that does not work from home is shown from its own place. */
export async function prepare(step: Step): Promise<Prepared> {
  const at = step.home && home.peek()?.at;
  const from = async (link: string): Promise<Prepared> => ({
    link,
    question: step.question && (await withPicture(step.question, link)),
  });
  let problem: string | undefined;
  try {
    if (at) return await from(await linkFrom(at, step.link));
  } catch {
    problem = "This step cannot be shown from your home, so it is shown from its own place.";
  }
  try {
    return { ...(await from(step.link)), problem };
  } catch (error) {
    return { link: step.link, problem: `The question cannot be asked. ${messageOf(error)}` };
  }
}

export function usePrepared(step: Step | undefined, how = prepare): Prepared | undefined {
  const [done, setDone] = useState<{ step: Step; prepared: Prepared }>();
  const live = session.connection.phase.value === "live";
  useEffect(() => {
    let wanted = true;
    if (step && live) void how(step).then((prepared) => wanted && setDone({ step, prepared }));
    return () => void (wanted = false);
  }, [step, home.value?.at, live]);
  return done?.step === step ? done?.prepared : undefined;
}
