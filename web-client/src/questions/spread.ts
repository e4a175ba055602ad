// How a class's answers lie, with no names.
import { type Answer, answerText, isRight, isSpot, numberText, plainText, type Question } from "./question";

export interface SpreadRow {
  label: string;
  count: number;
  right?: boolean;
}

export interface Spread {
  total: number;
  /** Missing where nothing is marked. */
  right?: number;
  rows: SpreadRow[];
  dots: (readonly [x: number, y: number])[];
}

const mostRows = 8;
/** So many fit in a message, and more would hide one another. */
const mostDots = 1000;

function grouped<By>(answers: Answer[], keyOf: (answer: Answer) => By): [By, Answer[]][] {
  const groups = new Map<By, Answer[]>();
  for (const answer of answers) {
    const key = keyOf(answer);
    if (!groups.get(key)?.push(answer)) groups.set(key, [answer]);
  }
  return [...groups];
}

const rowOf = (question: Question, label: string, group: Answer[]): SpreadRow => ({
  label,
  count: group.length,
  right: group.every((answer) => isRight(question, answer)),
});

/** Rounded as little as leaves few rows. */
function numberRows(question: Question, answers: Answer[]): SpreadRow[] {
  let groups: [number, Answer[]][] = [];
  for (const digits of [15, 4, 3, 2, 1]) {
    groups = grouped(answers, (answer) => Number(Number(answer).toPrecision(digits)));
    if (groups.length <= mostRows) break;
  }
  return groups
    .sort(([a], [b]) => a - b)
    .map(([number, group]) => {
      const label = numberText(number, question.unit);
      return rowOf(question, group.every((answer) => answer === number) ? label : `About ${label}`, group);
    });
}

function rowsOf(question: Question, answers: Answer[]): SpreadRow[] {
  if (question.kind === "number") return numberRows(question, answers);
  if (question.kind === "text") {
    return grouped(answers, (answer) => plainText(answerText(question, answer)))
      .map(([, group]) => rowOf(question, answerText(question, group[0] ?? ""), group))
      .sort((a, b) => b.count - a.count);
  }
  return (question.choices ?? []).map((_, index) => ({
    label: answerText(question, index + 1),
    count: answers.filter((answer) => answer === index + 1).length,
    right: isRight(question, index + 1),
  }));
}

export function spreadOf(question: Question, answers: Answer[]): Spread {
  const rounded = (share: number): number => Math.round(share * 1000) / 1000;
  return {
    total: answers.length,
    right: question.answer?.length ? answers.filter((answer) => isRight(question, answer)).length : undefined,
    rows: rowsOf(question, answers),
    dots: answers
      .filter(isSpot)
      .slice(0, mostDots)
      .map(({ x, y }) => [rounded(x), rounded(y)]),
  };
}

/** What every screen may show. Words that one pupil alone wrote stay with the teacher, unless they are right. */
export function spreadForAll(question: Question, answers: Answer[]): Spread {
  const spread = spreadOf(question, answers);
  const fit = spread.rows.filter(({ count, right }) => question.kind !== "text" || right === true || count > 1);
  const least = fit.map(({ count }) => count).sort((a, b) => b - a)[mostRows - 1] ?? 0;
  const rows = fit.filter(({ count }) => count >= least).slice(0, mostRows);
  const others = spread.rows.reduce((sum, row) => sum + (rows.includes(row) ? 0 : row.count), 0);
  return { ...spread, rows: others > 0 ? [...rows, { label: "Other answers", count: others }] : rows };
}
