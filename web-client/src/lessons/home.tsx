import type { JSX } from "preact";

import { ChooseLookout } from "../almanac/lookout";
import { home, visited } from "../almanac/state";
import { closeSheet } from "../ui/sheet";
import { move } from "./playing";

/** The same home as the almanac's. In a class it is the teacher's that counts. */
export function LessonHome(): JSX.Element {
  const done = (): void => {
    home.value = visited.peek() ?? home.peek();
    visited.value = undefined;
    closeSheet();
    move(0);
  };
  return <ChooseLookout onDone={done} />;
}
