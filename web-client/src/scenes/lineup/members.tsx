import "../space/space.css";

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { session } from "../../page";
import { icons } from "../../ui/icons";
import { Button, Choice, Section } from "../../ui/widgets";
import { Finder } from "../space/search";
import type { Props } from "./status";

const sets = [
  ["planets", "Planets"],
  ["sun,planets", "With the Sun"],
  ["mercury,venus,earth,moon,mars,pluto", "Small worlds"],
  ["moon,io,europa,ganymede,callisto,titan,triton,earth", "Moons"],
  ["sun,sirius,pollux,arcturus,aldebaran,rigel,betelgeuse", "Stars"],
] as const;
const kinds = ["star", "planet", "dwarf planet", "moon", "asteroid", "comet"];

export function Members({ status: { members } }: Props): JSX.Element {
  // Each choice starts an empty box.
  const [added, setAdded] = useState(0);
  const add = (id: string): void => {
    session.command("add", id);
    setAdded(added + 1);
  };
  return (
    <>
      <Finder key={added} label="Add a planet, moon or star" only={({ kind }) => kinds.includes(kind)} onChoose={({ id }) => add(id)} />
      <Section title="Start from">
        <Choice label="Start from" options={sets} value={undefined} onChange={(names) => session.command("of", names)} />
      </Section>
      <Section title="Remove">
        <div class="choice">
          {members.map(({ id, name }) => (
            <Button
              key={id}
              look="filled"
              icon={icons.close}
              label={name}
              aria-label={`Remove ${name}`}
              disabled={members.length === 1}
              onClick={() => session.command("remove", id)}
            />
          ))}
        </div>
      </Section>
    </>
  );
}
