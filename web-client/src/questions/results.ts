// Who answered what, and that as a file for a spreadsheet.
import { type Answer, answerText, isRight, type Question } from "./question";

export interface Entry extends Question {
  id: string;
  /** By pupil's id. */
  given: Record<string, Answer | undefined>;
  revealed?: boolean;
}

export interface Results {
  entries: Entry[];
  /** By pupil's id. */
  names: Record<string, string>;
}

export function scoreOf(entries: Entry[], pupil: string): { right: number; outOf: number } {
  const marked = entries.filter(({ answer }) => answer?.length);
  const right = marked.filter((entry) => markOf(entry, pupil) === true);
  return { right: right.length, outOf: marked.length };
}

export function markOf(entry: Entry, pupil: string): boolean | undefined {
  const answer = entry.given[pupil];
  return answer === undefined ? undefined : isRight(entry, answer);
}

/**
 * A spreadsheet takes a cell that starts with = + - or @ for a formula, and an apostrophe stops that. One that parts
 * cells at semicolons or tabs starts a cell there, quotes or no quotes.
 */
function cell(value: string | number | undefined): string {
  if (typeof value !== "string") return String(value ?? "");
  const line = value.replace(/\p{Cc}+/gu, " ");
  return `"${line.replace(/(^|;)(?=[\s\p{Cf}"]*[-=+@＝＋－＠])/gu, "$1'").replaceAll('"', '""')}"`;
}

/** A row for each pupil. `page` is the front page's address, which makes links of views that were handed in. */
export function resultsCsv({ entries, names }: Results, page: string): string {
  const head = entries.flatMap(({ text, answer }, index) => [
    `Q${index + 1}${text && `: ${text}`}`,
    ...(answer?.length ? [`Q${index + 1} mark`] : []),
  ]);
  const cellsOf = (entry: Entry, pupil: string): (string | number | undefined)[] => {
    const answer = entry.given[pupil];
    const mark = markOf(entry, pupil);
    const isBare = answer === undefined || (entry.kind === "number" && typeof answer === "number");
    return [
      isBare ? answer : (entry.kind === "task" ? `${page}#` : "") + answerText(entry, answer),
      ...(entry.answer?.length ? [mark === undefined ? mark : Number(mark)] : []),
    ];
  };
  const rows = Object.entries(names)
    .sort(([, a], [, b]) => a.localeCompare(b, undefined, { numeric: true }))
    .map(([pupil, name]) => {
      const { right, outOf } = scoreOf(entries, pupil);
      return [name, right, outOf, ...entries.flatMap((entry) => cellsOf(entry, pupil))];
    });
  // Without the byte-order mark, Excel does not read it as UTF-8.
  return `\ufeff${[["Name", "Score", "Out of", ...head], ...rows].map((row) => `${row.map(cell).join(",")}\r\n`).join("")}`;
}
