import type { JSX } from "preact";

import { home } from "../almanac/state";
import { session } from "../page";
import { OwnCaption } from "../questions/alone";
import { CopyField } from "../ui/copy";
import { onDemand } from "../ui/hooks";
import { icons } from "../ui/icons";
import { closeSheet, openSheet, SheetButton } from "../ui/sheet";
import { Button, Section } from "../ui/widgets";
import { hasQuestions } from "./lesson";
import { lessonUrl, move, play, stopPlaying } from "./playing";
import { type Playing, playing, presenter, wanted } from "./state";

const TeacherCaption = onDemand(async () => (await import("../classroom/in-class")).TeacherCaption);

const marksItself = ({ lesson }: Playing): boolean => !presenter.value && hasQuestions(lesson);

export function Player({ playing: now }: { playing: Playing }): JSX.Element {
  const { steps } = now.lesson;
  const step = steps[now.index];
  const last = now.index === steps.length - 1;
  const held = session.connection.phase.value === "live" ? undefined : wanted.value;
  const Caption = presenter.value ? TeacherCaption : OwnCaption;
  const finish = marksItself(now) ? () => (openSheet.value = "result") : stopPlaying;
  return (
    <Caption text={step?.caption ?? ""} title={step?.title} step={now.index + 1} steps={steps.length}>
      {step?.home && (
        <SheetButton
          sheet="lesson-home"
          icon={icons.place}
          label={home.value ? `From ${home.value.name}` : "See it from your own town"}
        />
      )}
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
          onClick={last ? finish : () => move(1)}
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
      {marksItself(now) && <SheetButton sheet="result" look="filled" icon={icons.check} label="Your result" />}
      {now.name && (
        <Section title="To play it alone">
          <CopyField what="link" text={lessonUrl(now.name)} />
        </Section>
      )}
    </>
  );
}
