import { signal } from "@preact/signals";
import { type ComponentType, type FunctionComponent, h, type RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import { session } from "../page";
import type { Events } from "../session";
import { isPassing, messageOf, request } from "./api";

export function reportLoadFailure(): void {
  session.say("Part of the page did not load. Check the connection, then reload the page.");
}

/** A component whose code is fetched when it is first drawn, or after an outage. */
export function onDemand<Props extends object>(load: () => Promise<ComponentType<Props>>): FunctionComponent<Props> {
  const loaded = signal<ComponentType<Props> | undefined>(undefined);
  return function OnDemand(props) {
    // Chrome remembers a failed import until the page is reloaded, so none is tried that would fail.
    const waiting = !loaded.value && session.connection.phase.value === "reconnecting";
    useLayoutEffect(() => {
      if (!waiting) load().then((component) => (loaded.value = component), reportLoadFailure);
    }, [waiting]);
    return loaded.value ? h(loaded.value, props) : null;
  };
}

export interface Answer<Body> {
  body?: Body;
  error?: string;
  /** Whether it answers the present query. */
  fresh: boolean;
}

const answerWithinMs = 15_000;
const longestRetryMs = 5000;
/** After a restart, the server may lack for a moment what the page is about to send it again. */
const triesWhenRefused = 3;

/** Asks until there is an answer, or until the function that it returns is called. */
function keepAsking<Body>(url: string, report: (answer: Omit<Answer<Body>, "fresh">) => void): () => void {
  let failures = 0;
  let attempt: AbortController | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const drop = (): void => {
    const dropped = attempt;
    attempt = undefined;
    dropped?.abort();
    clearTimeout(timer);
  };
  const ask = (): void => {
    drop();
    const own = (attempt = new AbortController());
    timer = setTimeout(() => own.abort(), answerWithinMs);
    request<Body>(url, { signal: own.signal }).then(
      (body) => {
        if (attempt !== own) return;
        stop();
        report({ body });
      },
      (error: unknown) => {
        if (attempt !== own) return;
        drop();
        report({ error: messageOf(error) });
        failures += 1;
        if (isPassing(error) || failures < triesWhenRefused)
          timer = setTimeout(ask, Math.min(500 * 2 ** failures, longestRetryMs));
      },
    );
  };
  const stopListening = session.on("scene", () => {
    if (failures === 0) return;
    failures = 0;
    ask();
  });
  const stop = (): void => {
    drop();
    stopListening();
  };
  ask();
  return stop;
}

/**
 * The JSON of a route, asked for again when the query changes and after a failure. An answer goes with its query,
 * unless a `subject` is given: then it stays, for as long as that is the same, while the next is on its way.
 */
export function useAnswer<Body>(
  route: string,
  query: Record<string, string> | false = {},
  subject?: string,
): Answer<Body> {
  const url = query && session.url(route, query);
  const about = subject ?? url;
  const [answer, setAnswer] = useState<{ url?: string; about?: typeof about; body?: Body; error?: string }>({});
  useLayoutEffect(() => (url ? keepAsking<Body>(url, (got) => setAnswer({ url, about, ...got })) : undefined), [url]);
  if (!url) return { fresh: true };
  return answer.about === about ? { body: answer.body, error: answer.error, fresh: answer.url === url } : { fresh: false };
}

function useLatest<Value>(value: Value): { current: Value } {
  const latest = useRef(value);
  latest.current = value;
  return latest;
}

export function useMessage<Type extends keyof Events>(type: Type, listener: (message: Events[Type]) => void): void {
  const latest = useLatest(listener);
  useLayoutEffect(() => session.on(type, (message) => latest.current(message)), [type]);
}

/** Carries out a command that the scene's table leaves to the page. */
export function useClientCommand(id: string, run: () => void): void {
  const latest = useLatest(run);
  useLayoutEffect(() => {
    session.clientCommands.set(id, () => latest.current());
    return () => session.clientCommands.delete(id);
  }, [id]);
}

/** Listens on the window unless told otherwise. */
export function useDomEvent<Type extends keyof HTMLElementEventMap>(
  type: Type,
  listener: (event: HTMLElementEventMap[Type]) => void,
  target: EventTarget = window,
): void {
  const latest = useLatest(listener);
  useLayoutEffect(() => {
    const call = (event: Event): void => latest.current(event as HTMLElementEventMap[Type]);
    target.addEventListener(type, call);
    return () => target.removeEventListener(type, call);
  }, [type, target]);
}

/** A count that rises every so often, drawing the component again. Without a period it rests. */
export function useTicks(periodMs: number | undefined): number {
  const [ticks, setTicks] = useState(0);
  useEffect(() => {
    const timer = periodMs && setInterval(() => setTicks((count) => count + 1), periodMs);
    return () => clearInterval(timer);
  }, [periodMs]);
  return ticks;
}

/** True for a while after each call of the function that comes with it. */
export function useBriefly(durationMs: number): [boolean, () => void] {
  const [on, setOn] = useState(false);
  const timer = useRef<number>();
  useEffect(() => () => clearTimeout(timer.current), []);
  const start = (): void => {
    setOn(true);
    clearTimeout(timer.current);
    timer.current = setTimeout(() => setOn(false), durationMs);
  };
  return [on, start];
}

export function useAutofocus<Target extends HTMLElement>(): RefObject<Target> {
  const target = useRef<Target>(null);
  useLayoutEffect(() => target.current?.focus(), []);
  return target;
}
