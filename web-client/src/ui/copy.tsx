import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { session } from "../page";
import { useBriefly } from "./hooks";
import { icons } from "./icons";
import { Button, type ButtonProps } from "./widgets";

/** Plain HTTP has no Clipboard API, and a frame may be refused it. The old way copies a field's selection. */
async function copyFrom(field: HTMLInputElement): Promise<boolean> {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // eslint-disable-next-line @typescript-eslint/no-deprecated
    return document.execCommand("copy");
  }
}

interface CopyFieldProps {
  /** What the text is, in lower case: "link". */
  what: string;
  text: string;
  /** For a text that keeps changing: what it is at this moment. */
  latest?: () => Promise<string>;
  look?: ButtonProps["look"];
}

export function CopyField({ what, text, latest, look = "filled" }: CopyFieldProps): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const [copied, showCopied] = useBriefly(2000);
  const copy = async (): Promise<void> => {
    const input = field.current;
    if (!input) return;
    // Safari lets a page copy only within the press, so what is known goes first, and anything newer follows.
    const [done, newest] = await Promise.all([copyFrom(input), latest?.()]);
    if (newest !== undefined && newest !== text) await copyFrom(Object.assign(input, { value: newest }));
    if (done) showCopied();
    else session.say(`This browser does not let the page copy. The ${what} is selected, so copy it yourself.`);
  };
  useLayoutEffect(() => {
    if (document.activeElement === field.current) field.current?.select();
  }, [text]);
  return (
    <div class="line">
      <input
        ref={field}
        readOnly
        value={text}
        aria-label={`The ${what}`}
        onFocus={(event) => event.currentTarget.select()}
      />
      <Button
        look={look}
        icon={copied ? icons.check : icons.copy}
        label={copied ? "Copied" : `Copy ${what}`}
        aria-live="polite"
        onClick={() => void copy()}
      />
    </div>
  );
}
