import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { session } from "../page";
import { fetchOrRefuse, isPassing, messageOf } from "./api";

/** A whole class may share one address, and the server lets only so many pictures wait for each. */
const lanes = [Promise.resolve(), Promise.resolve(), Promise.resolve()];
let turns = 0;

export function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  const lane = turns++ % lanes.length;
  const result = (lanes[lane] ?? Promise.resolve()).then(work);
  lanes[lane] = result.then(
    () => undefined,
    () => undefined,
  );
  return result;
}

/** A link's picture, asked for until it comes. */
export function useSnapshot(
  view: string | undefined,
  width: number,
  height: number,
): { src?: string; problem?: string } {
  const [got, setGot] = useState<{ view?: string; src?: string; problem?: string }>({});
  useEffect(() => {
    if (view === undefined) return undefined;
    const wanted = new AbortController();
    let src: string | undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const ask = (): void => {
      const url = session.url("snapshot.jpg", { view, width: String(width), height: String(height) });
      inTurn(async () => (await fetchOrRefuse(url, { signal: wanted.signal })).blob()).then(
        (picture) => wanted.signal.aborted || setGot({ view, src: (src = URL.createObjectURL(picture)) }),
        (error: unknown) => {
          if (wanted.signal.aborted) return;
          if (isPassing(error)) timer = setTimeout(ask, 1500);
          else setGot({ view, problem: messageOf(error) });
        },
      );
    };
    ask();
    return () => {
      wanted.abort();
      clearTimeout(timer);
      if (src) URL.revokeObjectURL(src);
    };
  }, [view, width, height]);
  return got.view === view ? got : {};
}

export function Snapshot({ view, width }: { view?: string; width: number }): JSX.Element {
  const { src, problem } = useSnapshot(view, width, (width * 9) / 16);
  return (
    <span class="snapshot" data-loading={!src && !problem ? "" : undefined}>
      {src ? <img src={src} alt="" /> : <small>{problem}</small>}
    </span>
  );
}
