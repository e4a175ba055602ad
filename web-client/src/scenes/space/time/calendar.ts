// Dates from 6,000 years before 2000 to 6,000 after. `t` is days from 2000-01-01 12:00, as in a link.

export type Calendar = "julian" | "gregorian";

/** The year is astronomical: 0 is 1 BC. */
export interface CivilDate {
  year: number;
  month: number;
  day: number;
}

export interface CivilTime extends CivilDate {
  hour: number;
  minute: number;
  second: number;
  calendar: Calendar;
}

export const furthestT = 2_191_500;
export const secondsPerDay = 86_400;
export const monthNames = "January February March April May June July August September October November December".split(
  " ",
);

const epochDayNumber = 2_451_545;
const firstGregorianDayNumber = 2_299_161; // 15 October 1582
const { floor } = Math;

/** The Julian day number, by counting from a year that starts in March, so that the leap day comes last. */
function dayNumberOf({ year, month, day }: CivilDate, calendar: Calendar): number {
  const years = year + 4800 - (month < 3 ? 1 : 0);
  const days = day + floor((153 * ((month + 9) % 12) + 2) / 5) + 365 * years + floor(years / 4);
  return calendar === "julian" ? days - 32_083 : days - floor(years / 100) + floor(years / 400) - 32_045;
}

function dateOf(dayNumber: number, calendar: Calendar): CivilDate {
  const centuries = calendar === "julian" ? 0 : floor((4 * (dayNumber + 32_044) + 3) / 146_097);
  const days = calendar === "julian" ? dayNumber + 32_082 : dayNumber + 32_044 - floor((146_097 * centuries) / 4);
  const years = floor((4 * days + 3) / 1461);
  const dayFromMarch = days - floor((1461 * years) / 4);
  const monthFromMarch = floor((5 * dayFromMarch + 2) / 153);
  return {
    year: 100 * centuries + years - 4800 + floor(monthFromMarch / 10),
    month: ((monthFromMarch + 2) % 12) + 1,
    day: dayFromMarch - floor((153 * monthFromMarch + 2) / 5) + 1,
  };
}

/**
 * What a clock shows at `t`: cut to the second once, before it is split, so no field can read 60.
 * Without a calendar it uses the one of the time: Julian before 15 October 1582.
 */
export function civilTime(t: number, calendar?: Calendar): CivilTime {
  // A link's t has six decimals, so 18:42:37 may arrive up to 43 ms early.
  const seconds = floor((t + 0.5) * secondsPerDay + 0.05);
  const days = floor(seconds / secondsPerDay);
  const ofDay = seconds - days * secondsPerDay;
  const used = calendar ?? (days + epochDayNumber < firstGregorianDayNumber ? "julian" : "gregorian");
  return {
    ...dateOf(days + epochDayNumber, used),
    hour: floor(ofDay / 3600),
    minute: floor(ofDay / 60) % 60,
    second: ofDay % 60,
    calendar: used,
  };
}

/** The calendar that was in use on a date. Throws for the ten days that the reform left out. */
export function calendarInUse(date: CivilDate): Calendar {
  if (dayNumberOf(date, "gregorian") >= firstGregorianDayNumber) return "gregorian";
  if (dayNumberOf(date, "julian") < firstGregorianDayNumber) return "julian";
  throw new RangeError("The day after 4 October 1582 was 15 October. Choose a calendar to use a date between them.");
}

/** Throws a RangeError that says why, for a date that does not exist or is out of reach. */
export function tOf(time: CivilTime): number {
  const dayNumber = dayNumberOf(time, time.calendar);
  const t = dayNumber - epochDayNumber - 0.5 + (time.hour * 3600 + time.minute * 60 + time.second) / secondsPerDay;
  if (!(Math.abs(t) <= furthestT)) throw new RangeError("Orrery knows the sky from 4001 BC to AD 8000.");
  const { month, day } = dateOf(dayNumber, time.calendar);
  if (month !== time.month || day !== time.day || !Number.isInteger(day)) {
    throw new RangeError(
      `${monthNames[time.month - 1] ?? "That month"} ${yearWords(time.year)} has no day ${time.day}.`,
    );
  }
  return t;
}

export function yearWords(year: number): string {
  if (year <= 0) return `${1 - year} BC`;
  return year < 1000 ? `AD ${year}` : String(year);
}

/** A date in the old calendar says so. */
export function dateWords({ year, month, day, calendar }: CivilTime, length: "short" | "long" = "short"): string {
  const name = (monthNames[month - 1] ?? "").slice(0, length === "short" ? 3 : undefined);
  return `${day} ${name} ${yearWords(year)}${calendar === "julian" ? " (Julian)" : ""}`;
}

export function timeWords({ hour, minute, second }: CivilTime, precision: "minutes" | "seconds" = "seconds"): string {
  const fields = precision === "seconds" ? [hour, minute, second] : [hour, minute];
  return fields.map((field) => String(field).padStart(2, "0")).join(":");
}
