import type { JSX } from "preact";

import { baseUrl } from "../address";
import { session } from "../page";
import { CopyField } from "../ui/copy";
import { useAnswer } from "../ui/hooks";
import { icons } from "../ui/icons";
import { type Qr, QrCode } from "../ui/qr-code";
import { setFullScreen } from "../ui/screen";
import { closeSheet } from "../ui/sheet";
import { Button, Problem } from "../ui/widgets";
import { shownCode } from "./code";
import { roster } from "./state";

interface Invitation {
  url: string;
  reachable: boolean;
  alternatives: string[];
  qr: Qr;
}

const typedForm = (url: string): string => url.replace(/^http:\/\//, "");

export const pupilCount = (count: number): string => `${count} ${count === 1 ? "pupil" : "pupils"}`;

function Trouble({ alternatives }: Invitation): JSX.Element {
  return (
    <details class="fold">
      <summary>Pupils cannot connect?</summary>
      <ul>
        <li>They must be on the same network as the server, and not on mobile data.</li>
        <li>Let Orrery through the firewall of the computer that runs it.</li>
        <li>Some Wi-Fi keeps devices apart. Ask for “client isolation” to be turned off, or use a hotspot.</li>
        {alternatives.length > 0 && (
          <li>Try another of this computer's addresses: {alternatives.map(typedForm).join(", ")}</li>
        )}
      </ul>
    </details>
  );
}

/** The code, the link and the QR code, large enough for the back of the room. */
export function Invite({ code }: { code: string }): JSX.Element {
  // Asked again after a restart, which may have been to make the server reachable.
  const live = session.connection.phase.value === "live";
  const { body, error } = useAnswer<Invitation>("api/invite", live && { page: baseUrl() });
  const count = roster.value?.pupils.length ?? 0;
  return (
    <div class="invite">
      {body && <QrCode qr={body.qr} label="QR code of the class's link" />}
      <div class="stack roomy">
        {body && (
          <p class="directions">
            Scan it, or go to <strong>{typedForm(new URL(".", body.url).href).replace(/\/$/, "")}</strong> and join with
          </p>
        )}
        <p class="class-code">{shownCode(code)}</p>
        <p class="directions" role="status">
          {count === 0 ? "Nobody has joined yet." : `${pupilCount(count)} here.`}
        </p>
        <Problem text={error} />
        {body && !body.reachable && (
          <p class="problem" role="alert">
            Only this computer can open this link. Stop Orrery and start it again with <code>scripts/run --class</code>,
            or in Docker give it <code>--public-url</code>. This class will carry on.
          </p>
        )}
        {body && <CopyField what="link" text={body.url} />}
        <div class="line">
          <Button look="primary" label="Begin" onClick={closeSheet} />
          {document.fullscreenEnabled && (
            <Button icon={icons.expand} label="Full screen" onClick={() => setFullScreen(true)} />
          )}
        </div>
        {body?.reachable && <Trouble {...body} />}
      </div>
    </div>
  );
}
