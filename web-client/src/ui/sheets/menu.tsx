import type { ComponentChildren, JSX } from "preact";

import { AlmanacTiles } from "../../almanac/entries";
import { mayPlay } from "../../lessons/state";
import { session } from "../../page";
import { sceneRows } from "../../scenes/registry";
import { icons } from "../icons";
import { openAsStep } from "../open-as-step";
import { ScreenSwitches } from "../screen";
import { closeSheet, SheetButton } from "../sheet";
import { Button, Section } from "../widgets";

function openScene(link: string): void {
  openAsStep(link);
  closeSheet();
}

export function Menu({ children }: { children: ComponentChildren }): JSX.Element {
  const steering = session.steering.value;
  const seat = session.seat.value;
  return (
    <>
      {steering && (
        <Section title="Scenes">
          <div class="tiles">
            {sceneRows.filter(({ icon }) => icon).map(({ name, title, icon, link }) => (
              <Button
                key={name}
                look="filled"
                icon={icon}
                label={title}
                aria-pressed={name === session.scene.value?.name}
                onClick={() => openScene(link)}
              />
            ))}
          </div>
          {children}
        </Section>
      )}
      <Section title="Almanac">
        <AlmanacTiles />
      </Section>
      <Section title="Learn">
        {mayPlay.value && <SheetButton sheet="lessons" look="row" icon={icons.book} label="Lessons" />}
        {steering && <Button look="row" icon={icons.cluster} label="Compare sizes" onClick={() => openScene("lineup")} />}
        {seat && <SheetButton sheet="class" look="row" icon={icons.people} label="This class" />}
        {!seat && <SheetButton sheet="start-class" look="row" icon={icons.people} label="Start a class" />}
        {!seat && <SheetButton sheet="join" look="row" icon={icons.enter} label="Join a class" />}
        <SheetButton sheet="help" look="row" icon={icons.help} label="Controls and keys" />
        <SheetButton sheet="about" look="row" icon={icons.info} label="About" />
      </Section>
      <Section title="This screen">
        <ScreenSwitches />
      </Section>
    </>
  );
}
