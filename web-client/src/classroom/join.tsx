import "./classroom.css";

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import { baseUrl, pageName, replaceAddress } from "../address";
import { useAutofocus } from "../ui/hooks";
import { closeSheet } from "../ui/sheet";
import { Button, Field, Problem } from "../ui/widgets";
import { bareCode, codeLength } from "./code";
import { join, joinAttempt, lead, rename } from "./seat";
import { nickname, tickets } from "./tickets";

interface NameProps {
  name: string;
  onChange: (name: string) => void;
  focus?: boolean;
}

function NameField({ name, onChange, focus }: NameProps): JSX.Element {
  const input = useAutofocus<HTMLInputElement>();
  return (
    <Field label="Your name">
      {(id) => (
        <input
          id={id}
          ref={focus ? input : null}
          required
          maxLength={32}
          pattern={String.raw`.*[\p{L}\p{N}\p{S}\p{P}].*`}
          title="A name that can be seen"
          autocomplete="nickname"
          placeholder="A nickname will do"
          value={name}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      )}
    </Field>
  );
}

function joinAs(code: string, name: string): void {
  nickname.value = name.trim();
  joinAttempt.value = { code };
  closeSheet();
  join(code);
}

export function Join(): JSX.Element {
  const [typed, setTyped] = useState(joinAttempt.value.code);
  const [name, setName] = useState(nickname.value);
  const [problem, setProblem] = useState(joinAttempt.value.problem);
  const codeInput = useAutofocus<HTMLInputElement>();
  const code = bareCode(typed);
  const submit = (event: Event): void => {
    event.preventDefault();
    if (code.length === codeLength && /^[A-Z\d]+$/.test(code)) joinAs(code, name);
    else setProblem(`A class code has ${codeLength} letters and digits. Check it against your teacher's screen.`);
  };
  const resume = (): void => {
    closeSheet();
    lead(code);
  };
  return (
    <form class="stack roomy" onSubmit={submit}>
      {tickets.get(code).token && (
        <div class="line">
          <p>This class was started here.</p>
          <Button look="primary" label="Lead it" onClick={resume} />
        </div>
      )}
      <Field label="Class code">
        {(id) => (
          <input
            id={id}
            ref={codeInput}
            class="code-input"
            required
            autocomplete="off"
            autocapitalize="characters"
            spellcheck={false}
            value={typed}
            onInput={(event) => {
              setTyped(event.currentTarget.value);
              setProblem(undefined);
            }}
          />
        )}
      </Field>
      <Problem text={problem} />
      <NameField name={name} onChange={setName} />
      <Button type="submit" look="primary" label="Join" />
    </form>
  );
}

/** All that a private server shows to one who has no key. */
export function JoinOnly(): JSX.Element {
  // The front page would ask for the key at a reload.
  useLayoutEffect(() => {
    if (!pageName()) replaceAddress({ page: "join" });
  }, []);
  return (
    <div class="sheet at-top" role="dialog" aria-labelledby="join-title">
      <div class="sheet-head">
        <h2 id="join-title">Join a class</h2>
      </div>
      <div class="sheet-body">
        <Join />
        <p class="quiet">
          This server is private. <a href={baseUrl() + location.hash}>I have its access key</a>
        </p>
      </div>
    </div>
  );
}

/** For one who came by the class's link, and is already watching. */
export function NameForm(): JSX.Element {
  const [name, setName] = useState(nickname.value);
  const submit = (event: Event): void => {
    event.preventDefault();
    closeSheet();
    rename(name.trim());
  };
  return (
    <form class="stack roomy" onSubmit={submit}>
      <NameField name={name} onChange={setName} focus />
      <p class="quiet">Your class sees it. It is saved on this device and nowhere else.</p>
      <Button type="submit" look="primary" label="Done" />
    </form>
  );
}
