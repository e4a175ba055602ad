import "./now-button.css";

import type { JSX } from "preact";

import { CommandButton } from "../ui/widgets";

/** The way back, for as long as a scene shows another time than the present. */
export function NowButton(): JSX.Element {
  return <CommandButton command="now" look="filled" label="Now" aria-label="Back to now" data-now />;
}
