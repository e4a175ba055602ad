import "./share.css";

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";

import { lessonFile } from "../../lessons/lesson";
import { playing } from "../../lessons/state";
import { session } from "../../page";
import { icons } from "../icons";
import { cancelVideo, type Progress, progress, saveVideo } from "../video-job";
import { Button, Choice, Section, Switch } from "../widgets";

type Motion = "clock" | "flight" | "lesson";

const shapes = [
  [{ width: "1280", height: "720" }, "Landscape"],
  [{ width: "1080", height: "1080" }, "Square"],
  [{ width: "720", height: "1280" }, "Upright"],
] as const;
const lengths = ["5", "10", "20", "30"].map((seconds) => [seconds, `${seconds} s`] as const);
const lessonLengths = [
  ["", "Its own"],
  ["60", "1 min"],
  ["180", "3 min"],
] as const;
const rates = [
  ["", "As it is"],
  ["60", "A minute"],
  ["1800", "Half an hour"],
  ["86400", "A day"],
] as const;

// The choices outlast the sheet, which closes while one looks for the other end of a flight.
const chosenMotion = signal<Motion | undefined>(undefined);
const shape = signal<(typeof shapes)[number][0]>(shapes[innerHeight > innerWidth ? 2 : 0][0]);
const seconds = signal("10");
const lessonSeconds = signal("");
const chosenRate = signal<string | undefined>(undefined);
const showsClock = signal(false);
const flightStart = signal<{ link: string; description: string } | undefined>(undefined);

const presentLink = async (): Promise<string> => (await session.links()).fixed;
const hasCommand = (id: string): boolean => session.scene.value?.commands.some((row) => row.id === id) ?? false;

/** At its own speed the sky would seem to stand still, so that is chosen only for a clock that has been sped up. */
function rateShown(): string {
  const { clock } = (session.status.value ?? {}) as { clock?: { paused: boolean; rate: number } };
  return chosenRate.value ?? (clock && !clock.paused && clock.rate !== 1 ? "" : "1800");
}

function save(motion: Motion): void {
  const look = { ...shape.value, fit: "1", ...(showsClock.value && { clock: "1" }) };
  const lesson = motion === "lesson" ? playing.value?.lesson : undefined;
  if (lesson) return void saveVideo(Promise.resolve({ ...look, seconds: lessonSeconds.value }), lessonFile(lesson).text);
  const start = motion === "flight" ? flightStart.value?.link : undefined;
  const rate = hasCommand("rate") ? rateShown() : "1";
  const query = (link: string): Record<string, string> => ({
    ...(start === undefined ? { view: link, rate } : { view: start, to: link }),
    ...look,
    seconds: seconds.value,
  });
  void saveVideo(presentLink().then(query));
}

function FlightStart(): JSX.Element {
  const start = flightStart.value;
  const mark = async (): Promise<void> => {
    flightStart.value = { link: await presentLink(), description: session.description.value };
  };
  return (
    <Section title="Start of the flight">
      {start && (
        <div class="share-preview">
          <img src={session.url("snapshot.jpg", { view: start.link, width: "384", height: "216" })} alt={start.description} />
        </div>
      )}
      <Button look="filled" icon={icons.camera} label="Start from this view" onClick={() => void mark()} />
      {start && <p class="quiet">Now go to where it should end, and save the video from there.</p>}
    </Section>
  );
}

/** A video gets only the server's spare time, of which a running clock leaves little. Any input ends the rest. */
function restPicture(): () => void {
  const resume = (): void => {
    stopListening();
    session.send({ type: "visibility", visible: !document.hidden });
  };
  const stopListening = session.on("input", ({ type }) => type !== "hover" && resume());
  if (!session.seat.peek()) session.send({ type: "visibility", visible: false });
  return resume;
}

function Making({ frames, framesDone, ahead }: Progress): JSX.Element {
  useLayoutEffect(restPicture, []);
  const words =
    ahead > 0 ? "Waiting for other videos…" : framesDone > 0 ? `Drawn ${framesDone} of ${frames} frames` : "Starting…";
  return (
    <>
      <div class="section">
        <p>{words}</p>
        <progress class="video-progress" value={framesDone} max={frames || 1} aria-label="Making the video" />
        <p class="quiet">The file is saved when it is ready. You can go on looking, but then it takes longer.</p>
      </div>
      <Button look="filled" icon={icons.close} label="Cancel" onClick={cancelVideo} />
    </>
  );
}

export function Video(): JSX.Element {
  if (progress.value) return <Making {...progress.value} />;
  const motions: (readonly [Motion, string])[] = [
    ...(playing.value ? [["lesson", "The lesson"] as const] : []),
    ...(hasCommand("pause") ? [["clock", "Time passing"] as const] : []),
    ["flight", "A flight"],
  ];
  const motion = (motions.find(([name]) => name === chosenMotion.value) ?? motions[0])?.[0] ?? "flight";
  const length = motion === "lesson" ? lessonSeconds : seconds;
  return (
    <>
      <Choice label="What moves" options={motions} value={motion} onChange={(next) => (chosenMotion.value = next)} />
      {motion === "clock" && hasCommand("rate") && (
        <Section title="Each second shows">
          <div class="video-rates">
            <Choice label="Speed" options={rates} value={rateShown()} onChange={(next) => (chosenRate.value = next)} />
          </div>
        </Section>
      )}
      {motion === "flight" && <FlightStart />}
      <Section title="Video">
        <Choice label="Shape" options={shapes} value={shape.value} onChange={(next) => (shape.value = next)} />
        <Choice
          label="Length"
          options={motion === "lesson" ? lessonLengths : lengths}
          value={length.value}
          onChange={(next) => (length.value = next)}
        />
        <Switch label="Show the date and time" on={showsClock.value} onChange={(on) => (showsClock.value = on)} />
      </Section>
      <Button
        look="primary"
        icon={icons.download}
        label="Save as MP4"
        disabled={motion === "flight" && !flightStart.value}
        onClick={() => save(motion)}
      />
    </>
  );
}
