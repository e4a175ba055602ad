// What the almanac's routes answer: see docs/almanac.md.

export interface Time {
  utc: string;
  /** With the place's offset. */
  local?: string;
}

export interface Stage extends Time {
  label: string;
  link: string;
  where?: string;
  altitudeDeg?: number;
}

export interface SkyEvent extends Time {
  kind: string;
  title: string;
  detail: string;
  link: string;
  warning?: string;
  stages?: Stage[];
  views?: { label: string; link: string }[];
}

export interface Place {
  name: string;
  zone: string;
  link: string;
}

export interface EventList {
  events: SkyEvent[];
  place?: Place;
}
