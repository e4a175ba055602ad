import "./lineup.css";

import type { JSX } from "preact";

import { session } from "../../page";
import { onDemand, useClientCommand } from "../../ui/hooks";
import { icons } from "../../ui/icons";
import { Sheet, SheetButton, toggleSheet } from "../../ui/sheet";
import { CommandButton } from "../../ui/widgets";
import { defineScene } from "../scene";
import type { LineupStatus, Props } from "./status";
import { Table } from "./table";

const Members = onDemand(async () => (await import("./members")).Members);

function Title(): JSX.Element {
  return <span class="lineup-title">To one scale</span>;
}

function TableButton(): JSX.Element {
  return <SheetButton sheet="lineup-table" icon={icons.list} label="Table" />;
}

function Dock({ status }: Props): JSX.Element | null {
  return session.steering.value ? (
    <div class="bar">
      <SheetButton sheet="lineup-members" icon={icons.plus} label="Choose" />
      <TableButton />
      {status.zoomed && <CommandButton command="showAll" icon={icons.expand} label="Show all" />}
    </div>
  ) : null;
}

function Overlay({ status }: Props): JSX.Element {
  useClientCommand("table", () => toggleSheet("lineup-table"));
  const steering = session.steering.value;
  return (
    <>
      {!steering && status.layers?.panels && (
        <div class="bar join-bar">
          <TableButton />
        </div>
      )}
      <Sheet name="lineup-table" title="Their figures">
        <Table status={status} />
      </Sheet>
      {steering && (
        <Sheet name="lineup-members" title="Choose">
          <Members status={status} />
        </Sheet>
      )}
    </>
  );
}

export const scene = defineScene<LineupStatus>({
  Title,
  Dock,
  Overlay,
  usesCorner: () => true,
  gestureHelp: [
    ["Pinch or scroll", "Zoom"],
    ["Drag", "Move along the row"],
    ["Double tap", "Go there"],
  ],
});
