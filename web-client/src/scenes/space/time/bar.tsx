import type { JSX } from "preact";

import { session } from "../../../page";
import { icons } from "../../../ui/icons";
import { SheetButton } from "../../../ui/sheet";
import { Button, CommandButton } from "../../../ui/widgets";
import { NowButton } from "../../now-button";
import type { Props } from "../status";
import { dateWords, timeWords } from "./calendar";
import { rateWords, unitSeconds } from "./clock";
import { tenseWords, useTimeShown, zoneShown } from "./shown";

function Reading({ status }: Props): JSX.Element {
  const time = useTimeShown(status);
  const { live } = status.clock;
  const speed = status.clock.paused ? 0 : Math.abs(status.clock.rate);
  return (
    <span class={`two-lines reading ${live ? "" : "other-time"}`}>
      <span>
        {dateWords(time)}
        {speed < unitSeconds.week && `, ${timeWords(time, speed < unitSeconds.minute ? "seconds" : "minutes")}`}
      </span>
      <small>
        {!live && `${tenseWords(status)} · `}
        {rateWords(status.clock)} · {zoneShown(status).words}
      </small>
    </span>
  );
}

export function TimeBar({ status }: Props): JSX.Element {
  const { paused, live } = status.clock;
  return (
    <div class="bar time-bar">
      <CommandButton command="slower" look="icon" icon={icons.slower} label="Slower" />
      <Button
        look="icon"
        icon={paused ? icons.play : icons.pause}
        label={paused ? "Play" : "Pause"}
        onClick={() => session.command("pause", !paused)}
      />
      <CommandButton command="faster" look="icon" icon={icons.faster} label="Faster" />
      <SheetButton sheet="time" look="caption" label="Date and time">
        <Reading status={status} />
      </SheetButton>
      {!live && <NowButton />}
    </div>
  );
}
