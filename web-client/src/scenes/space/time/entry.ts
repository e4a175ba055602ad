import { type Calendar, calendarInUse, type CivilTime, timeWords, tOf } from "./calendar";

/** The date picker's fields, as typed. */
export interface Entry {
  day: string;
  month: string;
  year: string;
  era: "AD" | "BC";
  time: string;
  calendar: Calendar | "historical";
}

export function entryOf(time: CivilTime, calendar: Entry["calendar"]): Entry {
  const { year, month, day } = time;
  const yearOfEra = String(year > 0 ? year : 1 - year);
  const era = year > 0 ? "AD" : "BC";
  return { day: String(day), month: String(month), year: yearOfEra, era, time: timeWords(time, "minutes"), calendar };
}

/** The `t` that a clock showing this entry reads. Throws a RangeError that says what is wrong with it. */
export function tOfEntry(entry: Entry): number {
  const yearOfEra = Number(entry.year);
  if (!Number.isInteger(yearOfEra) || yearOfEra < 1) {
    throw new RangeError("Years are whole numbers from 1: the year before AD 1 is 1 BC.");
  }
  const date = {
    year: entry.era === "BC" ? 1 - yearOfEra : yearOfEra,
    month: Number(entry.month),
    day: Number(entry.day),
  };
  const [hour = 0, minute = 0, second = 0] = entry.time.split(":").map(Number);
  const calendar = entry.calendar === "historical" ? calendarInUse(date) : entry.calendar;
  return tOf({ ...date, hour, minute, second, calendar });
}
