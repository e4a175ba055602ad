import type { JSX } from "preact";

import { Button } from "./widgets";

const reveal = (shown: Element | null): void => shown?.scrollIntoView({ block: "nearest" });

interface ConfirmationProps {
  question: string;
  action: string;
  onConfirm: () => void;
}

/** The second step of what cannot be undone. */
export function Confirmation({ question, action, onConfirm }: ConfirmationProps): JSX.Element {
  return (
    <div ref={reveal} class="line" role="alert">
      <p>{question}</p>
      <Button look="danger" label={action} onClick={onConfirm} />
    </div>
  );
}
