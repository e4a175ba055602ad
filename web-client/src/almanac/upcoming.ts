// Events among the results of a search.
import { groundAt, type SpaceStatus, type Target } from "../scenes/space/status";
import { reportLoadFailure, useAnswer } from "../ui/hooks";
import { openSheet } from "../ui/sheet";
import type { EventList, SkyEvent } from "./answers";
import { lookout, placeQuery } from "./state";
import { whenWords } from "./times";

interface Upcoming extends EventList {
  elsewhere: SkyEvent[];
  needsPlace: boolean;
}

export interface Found extends Target {
  /** What choosing it does, for one that is no target. */
  choose?: () => void;
}

const shortestPhrase = 4;

export function useUpcoming(q: string, status: SpaceStatus | undefined): { found: Found[]; fresh: boolean } {
  const at = groundAt(status) ?? lookout.value?.at;
  const asked = status !== undefined && q.length >= shortestPhrase;
  const { body, fresh } = useAnswer<Upcoming>("api/upcoming", asked && { q, ...placeQuery(at) }, "events");
  if (!body) return { found: [], fresh };
  if (body.needsPlace) {
    const choose = (): void => void (openSheet.value = "tonight");
    return { found: [{ id: "place", kind: "event", name: "Choose your place", detail: "for its times", choose }], fresh };
  }
  const place = at && body.place ? { at, name: body.place.name, link: body.place.link } : undefined;
  const found = [...body.events, ...body.elsewhere].map((event) => ({
    id: event.link,
    kind: "event",
    name: event.title,
    detail: [whenWords(event), event.local ? body.place?.name : body.place && "elsewhere"].filter(Boolean).join(" · "),
    choose: () => void import("./events").then(({ openEvent }) => openEvent(event, place), reportLoadFailure),
  }));
  return { found, fresh };
}
