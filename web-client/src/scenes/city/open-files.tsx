// Which files are open, and whether they belong together.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";

import { session } from "../../page";
import { useAnswer } from "../../ui/hooks";
import { icons } from "../../ui/icons";
import { Sheet, SheetButton } from "../../ui/sheet";
import { Button } from "../../ui/widgets";
import { closeFile, fileNameOf } from "./files";
import { OpenButton } from "./opening";
import { counted, filesQuery, openFilesOf, type Props } from "./status";

interface Comparison {
  agree: boolean;
  onlyInCity: number;
  onlyInNavigator: number;
  otherFans: number;
  example?: string;
}

const disagreement = signal<string | undefined>(undefined);

function wordsFor({ onlyInCity, onlyInNavigator, otherFans, example }: Comparison): string {
  const found = [
    onlyInCity > 0 && `${counted(onlyInCity, "type")} only in the city`,
    onlyInNavigator > 0 && `${counted(onlyInNavigator, "type")} only in the navigator`,
    otherFans > 0 && `${counted(otherFans, "type")} with another fan-in or fan-out`,
  ].filter(Boolean);
  const how = example === undefined ? "they name different code" : `${found.join(", ")} (such as ${example})`;
  return `The city and the navigator disagree: ${how}. Make both from the same code, and open them together.`;
}

/** Goes beside numbers that the other file may contradict. */
export function Disagreement(): JSX.Element | null {
  return disagreement.value ? <p class="city-warning">{disagreement.value}</p> : null;
}

export function FilesButton({ status }: Props): JSX.Element {
  const name = (status.city ?? status.navigator)?.name ?? "Code city";
  const files = openFilesOf(status).map(fileNameOf).join(" + ");
  return (
    <SheetButton sheet="files" look="caption" label={`${name}: the open files`}>
      <span class="two-lines city-title" aria-hidden="true">
        <strong>{name}</strong>
        {disagreement.value ? <small class="city-warning">The files disagree</small> : <small>{files}</small>}
      </span>
    </SheetButton>
  );
}

export function OpenFiles({ status }: Props): JSX.Element {
  const files = openFilesOf(status);
  const { body } = useAnswer<Comparison>("api/city/comparison", files.length === 2 && filesQuery(status));
  const words = body && !body.agree ? wordsFor(body) : undefined;
  useEffect(() => {
    disagreement.value = words;
    if (words && session.steering.peek()) session.say(words);
    return () => (disagreement.value = undefined);
  }, [words]);
  return (
    <Sheet name="files" title="Open files" place="left" fleeting>
      <Disagreement />
      {files.map((file) => (
        <div class="line" key={file.kind}>
          <span class="two-lines">
            <span>{fileNameOf(file)}</span>
            <small>
              The {file.kind} of {file.name}
            </small>
            <small>
              {file.own ? "The server's own" : "Uploaded"}, {file.hash}
            </small>
          </span>
          {(files.length === 2 || !file.own) && (
            <Button look="icon" icon={icons.close} label={`Close ${fileNameOf(file)}`} onClick={() => closeFile(file.kind, status)} />
          )}
        </div>
      ))}
      {files.length === 0 && <p class="quiet">None.</p>}
      <OpenButton status={status} look="filled" />
    </Sheet>
  );
}
