// Questions as docs/classroom.md has them, and how their answers are marked.
import type { Point } from "../stream/messages";

export type Kind = "choice" | "number" | "text" | "tap" | "task";
/** From 0 to 1 across and down the picture. The disc of a body may reach further than the tolerance. */
export type Spot = Point & { reach?: number };
/** A choice's number from 1, or a number; a text, or a task's link; or a tap. */
export type Answer = number | string | Spot;

export interface Key {
  /** Any of these is right. */
  answer?: Answer[];
  tolerance?: number;
  explanation?: string;
}

export interface Question extends Key {
  kind: Kind;
  text: string;
  choices?: string[];
  unit?: string;
  /** The link of a tap's picture, once the question is ready to be asked. */
  picture?: string;
}

export const questionLimits = { text: 500, short: 200, choices: 8, answers: 20 };
/** Every screen taps the same picture, so that a spot means the same on all. */
export const pictureShape = 4 / 3;
export const usualTapTolerance = 0.06;

export const isSpot = (answer: Answer | undefined): answer is Spot => typeof answer === "object";
export const letterOf = (choice: number): string => String.fromCharCode(64 + choice);
export const reachOf = (spot: Spot, { tolerance = usualTapTolerance }: Key): number =>
  Math.max(tolerance, spot.reach ?? 0);
/** In heights of the picture. */
export const apart = (a: Point, b: Point): number => Math.hypot((a.x - b.x) * pictureShape, a.y - b.y);

/** What pupils may see before the reveal. */
export const withoutKey = ({ kind, text, choices, unit, picture }: Question): Question => ({
  kind,
  text,
  choices,
  unit,
  picture,
});

/** Without capitals, accents, punctuation or a first article. A number keeps its sign and its point. */
export function plainText(text: string): string {
  const bare = text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f'’]/g, "")
    .replace(/−/g, "-")
    .toLowerCase();
  const words = bare.match(/-?\d+(\.\d+)?|[\p{L}\p{M}\p{S}]+/gu) ?? [bare.trim()];
  return words.slice(words.length > 1 && /^(the|an?)$/.test(words[0]) ? 1 : 0).join(" ");
}

/** Undefined where the question has no right answer. */
export function isRight(question: Question, given: Answer): boolean | undefined {
  if (!question.answer?.length) return undefined;
  return question.answer.some((right) => {
    if (isSpot(right)) return isSpot(given) && apart(right, given) <= reachOf(right, question);
    if (typeof right === "string") return typeof given === "string" && plainText(given) === plainText(right);
    // 29.5 - 29.2 is a little over 0.3 in binary.
    const tolerance = (question.tolerance ?? 0) + 1e-12 * Math.abs(right);
    return typeof given === "number" && Math.abs(given - right) <= tolerance;
  });
}

/**
 * A number as people type it: "29,5", "384 400", "−5", "3e8", "1/4", "23.4°", or with the question's unit.
 * "1,500" is read with the decimal mark of `locale`.
 */
export function readNumber(typed: string, unit = "", locale?: string): number | undefined {
  // A space within a number can only part its thousands.
  if (/\d\s+(?!\d{3}(\D|$))\d/.test(typed)) return undefined;
  const squeezed = (text: string): string =>
    text
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[\s'’]/g, "");
  const text = squeezed(typed)
    .replace(/[−–]/g, "-")
    .replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace("٫", ".")
    .replace("⁄", "/");
  const [, digits = "", power, divisor, rest = ""] =
    /^([-+]?[\d.,]+)(?:(?:e|[x×*]10\^)([-+]?\d+)|\/(\d+))?(.*)$/.exec(text) ?? [];
  // Another unit, or "million", would make it another number.
  if (!squeezed(unit).startsWith(rest) && rest !== "°" && rest !== "%") return undefined;
  const decimalMark = (1.5).toLocaleString(locale).includes(",") ? "," : ".";
  const [, mark, fraction] = /^[-+]?[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*((?!\1)[.,]\d*)?$/.exec(digits) ?? [];
  const groups = mark && (mark !== decimalMark || fraction !== undefined || digits.split(mark).length > 2);
  const plain = (groups ? digits.replaceAll(mark, "") : digits).replace(",", ".");
  const number = Number(`${plain}e${power ?? 0}`) / Number(divisor ?? 1);
  return Number.isFinite(number) ? number : undefined;
}

export const numberText = (number: number, unit?: string): string =>
  number.toLocaleString(undefined, { maximumSignificantDigits: 12, useGrouping: Math.abs(number) >= 1e4 }) +
  (unit ? `${/^[°%]/.test(unit) ? "" : " "}${unit}` : "");

export function answerText({ kind, choices, unit }: Question, answer: Answer): string {
  if (isSpot(answer)) return `${Math.round(answer.x * 100)}% across, ${Math.round(answer.y * 100)}% down`;
  if (typeof answer === "string") return answer;
  if (kind !== "choice") return numberText(answer, unit);
  return [letterOf(answer), choices?.[answer - 1]].filter(Boolean).join(". ");
}

/** Empty where there is no right answer. */
export function keyText(question: Question): string {
  const { kind, answer = [], tolerance, unit } = question;
  const within = kind === "number" && tolerance ? `, give or take ${numberText(tolerance, unit)}` : "";
  return answer.length > 0 ? answer.map((each) => answerText(question, each)).join(" or ") + within : "";
}
