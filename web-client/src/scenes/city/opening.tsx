import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { session } from "../../page";
import { useDomEvent } from "../../ui/hooks";
import { icons } from "../../ui/icons";
import { Button, type ButtonProps, Problem } from "../../ui/widgets";
import { cancel, failure, openFiles, openSources, sendAgain, show } from "./files";
import type { Props } from "./status";
import { progress } from "./transfer";

export function OpenButton({ status, look }: Props & Pick<ButtonProps, "look">): JSX.Element {
  const pick = (): void => {
    const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
    input.onchange = () => void openFiles([...(input.files ?? [])], status);
    input.click();
  };
  return <Button look={look} icon={icons.folder} label="Open a file" onClick={pick} />;
}

/** Whether a file is being dragged over the page. */
function useDrops({ status }: Props): boolean {
  const [over, setOver] = useState(false);
  useDomEvent("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setOver(session.steering.value);
  });
  useDomEvent("dragleave", ({ relatedTarget }) => relatedTarget === null && setOver(false));
  useDomEvent("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length > 0) event.preventDefault();
    setOver(false);
    if (session.steering.value) void openFiles(files, status);
  });
  return over;
}

/** Takes dropped files, fetches what the address names, and shows how that goes. */
export function Opening({ status }: Props): JSX.Element | null {
  const dragging = useDrops({ status });
  const steering = session.steering.value;
  const missing = status.missing.length > 0;
  const empty = !status.city && !status.navigator;
  useEffect(() => {
    if (steering && missing) void sendAgain(status.missing);
    else if (steering && empty) void openSources();
  }, [steering, empty, status.missing.join()]);
  // A file that arrived later would pull the user out of another scene.
  useEffect(() => cancel, []);

  const [going, failed] = [progress.value, failure.value];
  if (dragging) return <p class="city-drop">Drop a city.json, a navigator.json or both</p>;
  if (going) {
    return (
      <div class="bar city-opening" role="status">
        <p>{going.doing}…</p>
        <progress aria-label="Progress" {...(going.share !== undefined && { value: going.share })} />
        <div class="line">
          <OpenButton status={status} look="filled" />
          <Button look="filled" label="Cancel" onClick={cancel} />
        </div>
      </div>
    );
  }
  if (!steering || !(failed || missing || empty)) return null;
  const offer = failed?.offer;
  return (
    <div class="bar city-opening">
      <Problem text={failed?.text} />
      {missing && <p>A file that this link names is not on the server. Open it again, and the view will come back.</p>}
      {!missing && !failed && <p>Drop a city.json or a navigator.json here.</p>}
      <div class="line">
        <OpenButton status={status} look="filled" />
        {offer && <Button look="filled" label="Open it as it is now" onClick={() => show(offer)} />}
        {failed && <Button look="filled" label="Close" onClick={() => (failure.value = undefined)} />}
      </div>
    </div>
  );
}
