import type { JSX } from "preact";

import { session } from "../../../page";
import { icons } from "../../../ui/icons";
import { openSheet } from "../../../ui/sheet";
import { Button } from "../../../ui/widgets";

function whyNot(): string | undefined {
  if (!isSecureContext) return "Browsers give a phone's sensors only to https:// pages, and this one is http://.";
  return typeof DeviceOrientationEvent === "undefined" ? "This browser has no motion sensors." : undefined;
}

/** iOS asks the user, and only during a tap. Says whether the sensors may be read. */
export async function askForSensors(): Promise<boolean> {
  const sensors = globalThis.DeviceOrientationEvent as { requestPermission?: () => Promise<string> } | undefined;
  const answer = await sensors?.requestPermission?.().catch(() => "denied");
  if (answer === "denied")
    session.say("The sky view needs the motion sensors. Allow them in the browser's settings for this site.");
  return answer !== "denied";
}

export function SkyViewButton(): JSX.Element {
  const reason = whyNot();
  const start = async (): Promise<void> => {
    if (await askForSensors()) openSheet.value = "sky-view";
  };
  return (
    <div>
      <Button
        look="row"
        icon={icons.phone}
        label="Sky view"
        disabled={!!reason}
        aria-describedby="sky-view-hint"
        onClick={() => void start()}
      />
      <p id="sky-view-hint" class="quiet row-hint">
        {reason ?? "Hold up your phone to see what is there."}
      </p>
    </div>
  );
}
