// A class's questions and answers. The server keeps none, so they are on the teacher's device, by the class's code.
import { type Answer, type Question, withoutKey } from "../questions/question";
import type { Entry, Results } from "../questions/results";
import { saveResults } from "../questions/save-results";
import { spreadForAll } from "../questions/spread";
import { keptByKey } from "../ui/kept-by-key";
import { shownCode } from "./code";
import type { Asking } from "./messages";

export const markbookDays = 7;
export const markbooks = keptByKey<Results>("markbooks", markbookDays);

export const entryOf = (code: string, id: string | null | undefined): Entry | undefined =>
  markbooks.get(code).entries?.find((entry) => entry.id === id);

export const answersIn = ({ given }: Entry): Answer[] => Object.values(given).filter((answer) => answer !== undefined);

/** Those that anyone answered: a teacher may page past a question. */
export const answeredEntries = (code: string): Entry[] =>
  markbooks.get(code).entries?.filter((entry) => Object.keys(entry.given).length > 0) ?? [];

/** A question that has been asked before stays as it was, with its answers. */
export function enter(code: string, id: string, question: Question): Entry {
  const known = entryOf(code, id);
  const entry = known ?? { ...question, id, given: {}, revealed: false };
  if (!known) markbooks.update(code, { entries: [...(markbooks.get(code).entries ?? []), entry] });
  return entry;
}

export function changeEntry(code: string, id: string, change: (entry: Entry) => Partial<Entry>): void {
  const { entries = [] } = markbooks.get(code);
  markbooks.update(code, {
    entries: entries.map((entry) => (entry.id === id ? { ...entry, ...change(entry) } : entry)),
  });
}

export function noteNames(code: string, pupils: { id: string | number; name: string }[]): void {
  const { names = {} } = markbooks.get(code);
  const news = pupils.filter(({ id, name }) => names[id] !== name).map(({ id, name }) => [id, name] as const);
  if (news.length > 0) markbooks.update(code, { names: { ...names, ...Object.fromEntries(news) } });
}

/** All that leaves this page. */
export function askingOf(entry: Entry): Asking {
  const { id, revealed, answer, tolerance, explanation } = entry;
  const reveal = revealed
    ? { answer, tolerance, explanation, spread: spreadForAll(entry, answersIn(entry)) }
    : undefined;
  return { ...withoutKey(entry), id, reveal };
}

export function saveClassResults(code: string): void {
  saveResults(`results ${shownCode(code)}`, { entries: answeredEntries(code), names: markbooks.get(code).names ?? {} });
}
