import { signal } from "@preact/signals";

/** As the server's; a browser often hides a refusal that comes in the middle of an upload. */
const mostBytes = 200_000_000;
/** With no byte moving. The server says nothing while it reads an upload. */
const silenceS = { fetch: 20, upload: 90 };

/** `share` runs from 0 to 1, and is undefined when there is no telling. */
export const progress = signal<{ doing: string; share?: number } | undefined>(undefined);

/** Posts the body, or without one gets the address, and shows how that goes. Unlike fetch, it can tell for an upload. */
export function transfer(url: string, doing: string, stop: AbortSignal, body?: Blob): Promise<XMLHttpRequest> {
  const request = new XMLHttpRequest();
  let timer: ReturnType<typeof setTimeout> | undefined;
  return new Promise<XMLHttpRequest>((resolve, reject) => {
    const fail = (reason: string): void => {
      reject(new Error(reason));
      request.abort();
    };
    const moved = (loaded: number, total: number): void => {
      progress.value = { doing, share: loaded < total ? loaded / total : undefined };
      const waitS = body ? silenceS.upload : silenceS.fetch;
      clearTimeout(timer);
      timer = setTimeout(() => fail(`${body ? "the server" : "its site"} did not answer for ${waitS} seconds`), 1000 * waitS);
      if (Math.max(loaded, total) > mostBytes) fail(`it is larger than the limit of ${mostBytes / 1e6} MB`);
    };
    request.open(body ? "POST" : "GET", url);
    request.responseType = body ? "json" : "blob";
    (body ? request.upload : request).onprogress = ({ loaded, total }) => moved(loaded, total);
    request.onload = () => resolve(request);
    request.onerror = () => {
      const fetchFault = "it could not be fetched. Its site may be down, or may not let other sites read it (CORS)";
      fail(body ? "the server did not take it. It may be busy, or take no uploads" : fetchFault);
    };
    stop.addEventListener("abort", () => fail("it was cancelled"));
    moved(0, body?.size ?? 0);
    if ((body?.size ?? 0) <= mostBytes) request.send(body);
  }).finally(() => clearTimeout(timer));
}
