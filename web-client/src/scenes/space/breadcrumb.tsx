import type { JSX } from "preact";

import { session } from "../../page";
import { icons } from "../../ui/icons";
import { closeSheet, openSheet, SheetButton, toggleSheet } from "../../ui/sheet";
import { Button, Icon, Section } from "../../ui/widgets";
import { kindOf } from "./kinds";
import type { Props } from "./status";
import { visit } from "./travel";

/** A crumb makes its body the target and lists what goes round it, so the Sun's is the list of planets. */
export function Breadcrumb({ status: { path, target } }: Props): JSX.Element {
  const last = path[path.length - 1]?.id === target.id ? path.length - 1 : path.length;
  const choose = (id: string): void => {
    session.command("target", id);
    if (openSheet.value !== "children") toggleSheet("children");
  };
  return (
    <nav class="crumbs" aria-label="Breadcrumb">
      {path.slice(0, last).map(({ id, name }) => (
        <Button key={id} label={name} aria-haspopup="dialog" onClick={() => choose(id)}>
          <Icon path={icons.right} />
        </Button>
      ))}
      <SheetButton sheet="children" label={target.name} aria-current="location">
        <Icon path={icons.down} />
      </SheetButton>
    </nav>
  );
}

export function Children({ status }: Props): JSX.Element {
  const { target, children } = status;
  const choose = (id: string) => (): void => {
    visit({ id }, status);
    closeSheet();
  };
  const run = (command: string, id?: string) => (): void => {
    session.command(command, id);
    closeSheet();
  };
  return (
    <>
      <Button look="primary" icon={icons.rocket} label={kindOf(target.kind).go} onClick={run("go", target.id)} />
      {children.length > 0 && (
        <Section title="In orbit round it">
          <div class="halves">
            {children.map(({ id, name }) => (
              <Button key={id} look="filled" label={name} onClick={choose(id)} />
            ))}
          </div>
        </Section>
      )}
      <Button look="filled" icon={icons.orbits} label="The whole solar system" onClick={run("overview")} />
    </>
  );
}
