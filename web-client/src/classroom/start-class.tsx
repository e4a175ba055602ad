import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import { playing } from "../lessons/state";
import { session } from "../page";
import { messageOf, Refusal, request } from "../ui/api";
import { useAutofocus } from "../ui/hooks";
import { openSheet } from "../ui/sheet";
import { Button, Field, Problem } from "../ui/widgets";
import { captionOf } from "./lesson";
import { lead } from "./seat";
import { tickets } from "./tickets";

async function startClass(key?: string): Promise<void> {
  const body =
    key === undefined ? {} : { body: JSON.stringify({ key }), headers: { "Content-Type": "application/json" } };
  const { code, token } = await request<{ code: string; token: string }>(session.url("api/rooms"), {
    method: "POST",
    ...body,
  });
  // A lesson that is playing becomes the class's.
  const step = playing.peek();
  tickets.update(code, { token, restore: step && { caption: captionOf(step) } });
  lead(code);
  openSheet.value = "invite";
}

function KeyForm({ onSubmit }: { onSubmit: (key: string) => void }): JSX.Element {
  const input = useAutofocus<HTMLInputElement>();
  const submit = (event: Event): void => {
    event.preventDefault();
    onSubmit(input.current?.value.trim() ?? "");
  };
  return (
    <form class="stack roomy" onSubmit={submit}>
      <p>This server asks teachers for a key. Whoever runs it can give you that.</p>
      <Field label="Teachers' key">{(id) => <input id={id} ref={input} type="password" required />}</Field>
      <Button type="submit" look="primary" label="Start the class" />
    </form>
  );
}

/** Starts at once, and stays only if the server wants a key or refuses. */
export function StartClass(): JSX.Element {
  const [needsKey, setNeedsKey] = useState(false);
  const [problem, setProblem] = useState<string>();
  const start = (key?: string): void => {
    setProblem(undefined);
    startClass(key).catch((error: unknown) => {
      if (!(error instanceof Refusal && error.code === "class_key_needed")) setProblem(messageOf(error));
      else if (key === undefined) setNeedsKey(true);
      else setProblem("That is not the key.");
    });
  };
  useLayoutEffect(() => start(), []);
  return (
    <>
      {needsKey && <KeyForm onSubmit={start} />}
      <Problem text={problem} />
      {!needsKey &&
        (problem ? (
          <Button look="primary" label="Try again" onClick={() => start()} />
        ) : (
          <p role="status">Starting…</p>
        ))}
    </>
  );
}
