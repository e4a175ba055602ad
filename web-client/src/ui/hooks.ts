import { signal } from "@preact/signals";
import { type ComponentType, type FunctionComponent, h, type RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import { session } from "../page";
import type { Events } from "../session";
import { messageOf, request } from "./api";

export function reportLoadFailure(): void {
  session.say("Part of the page did not load. Check the connection, then reload the page.");
}

/** A component whose code is fetched when it is first drawn. */
export function onDemand<Props extends object>(load: () => Promise<ComponentType<Props>>): FunctionComponent<Props> {
  const loaded = signal<ComponentType<Props> | undefined>(undefined);
  return function OnDemand(props) {
    useLayoutEffect(() => {
      load().then((component) => (loaded.value = component), reportLoadFailure);
    }, []);
    return loaded.value ? h(loaded.value, props) : null;
  };
}

export interface Answer<Body> {
  /** The latest answer, which stays while the next is on its way. */
  body?: Body;
  error?: string;
  /** Whether it answers the present query. */
  fresh: boolean;
}

/** The JSON of a route, asked for again when the query changes. */
export function useAnswer<Body>(route: string, query: Record<string, string> | false = {}): Answer<Body> {
  const url = query && session.url(route, query);
  const [answer, setAnswer] = useState<{ url?: string; body?: Body; error?: string }>({});
  useLayoutEffect(() => {
    let wanted = true;
    if (url) {
      request<Body>(url).then(
        (body) => wanted && setAnswer({ url, body }),
        (error: unknown) => wanted && setAnswer({ url, error: messageOf(error) }),
      );
    }
    return () => (wanted = false);
  }, [url]);
  return url ? { ...answer, fresh: answer.url === url } : { fresh: true };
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
