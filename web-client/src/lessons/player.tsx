import type { JSX } from "preact";

import { session } from "../page";
import { CopyField } from "../ui/copy";
import { icons } from "../ui/icons";
import { closeSheet, SheetButton } from "../ui/sheet";
import { Button, Section } from "../ui/widgets";
import { Caption } from "./caption";
import { lessonUrl, move, play, stopPlaying } from "./playing";
import { type Playing, playing, wanted } from "./state";

export function Player({ playing: now }: { playing: Playing }): JSX.Element {
  const { steps } = now.lesson;
  const step = steps[now.index];
  const last = now.index === steps.length - 1;
  const held = session.connection.phase.value === "live" ? undefined : wanted.value;
  return (
    <Caption text={step?.caption ?? ""} title={step?.title} step={now.index + 1} steps={steps.length}>
      {held && (
        <p class="quiet held-step" role="status">
          {held.to ? `Step ${held.to.index + 1} follows` : "The lesson closes"} when the connection is back.
        </p>
      )}
      <div class="line">
        <Button look="icon" icon={icons.close} label="Close the lesson" onClick={stopPlaying} />
        <SheetButton
          sheet="contents"
          icon={icons.list}
          label={`${now.index + 1} of ${steps.length}`}
          title="Contents"
        />
        <Button label="Back" disabled={now.index === 0} aria-keyshortcuts="PageUp" onClick={() => move(-1)} />
        <Button
          look="primary"
          label={last ? "Finish" : "Next"}
          aria-keyshortcuts="PageDown"
          onClick={last ? stopPlaying : () => move(1)}
        />
      </div>
    </Caption>
  );
}

export function Contents(): JSX.Element | null {
  const now = playing.value;
  if (!now) return null;
  const goTo = (index: number) => (): void => {
    play({ ...now, index });
    closeSheet();
  };
  return (
    <>
      <ol class="contents" aria-label="Contents">
        {now.lesson.steps.map(({ title, caption }, index) => (
          <li key={index}>
            <Button
              look="row"
              label={title || caption || `Step ${index + 1}`}
              aria-pressed={index === now.index}
              onClick={goTo(index)}
            />
          </li>
        ))}
      </ol>
      {now.name && (
        <Section title="To play it alone">
          <CopyField what="link" text={lessonUrl(now.name)} />
        </Section>
      )}
    </>
  );
}
