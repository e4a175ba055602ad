// The one video that this page is waiting for. It goes on while its sheet is closed.
import { signal } from "@preact/signals";

import { session } from "../page";
import { fetchOrRefuse, messageOf, Refusal, saveFile } from "./api";

/** What /clip.mp4 answers until the video is ready. */
export interface Progress {
  frames: number;
  framesDone: number;
  ahead: number;
}

export const progress = signal<Progress | undefined>(undefined);

const mostLostRequests = 10;
let job: AbortController | undefined;

async function fetchVideo(url: string, init: RequestInit): Promise<Blob> {
  for (let lost = 0; ; ) {
    try {
      const response = await fetchOrRefuse(url, init);
      if (response.status === 200) return await response.blob();
      progress.value = (await response.json()) as Progress;
      lost = 0;
    } catch (error) {
      const isAnswer = error instanceof Refusal && error.code !== undefined;
      if (isAnswer || init.signal?.aborted || ++lost > mostLostRequests) throw error;
      await new Promise((resolve) => setTimeout(resolve, 2000));
    }
  }
}

/** With a `lesson`, the text of its file. The server stops when it is no longer asked. */
export async function saveVideo(query: Promise<Record<string, string>>, lesson?: string): Promise<void> {
  const { signal: cancelled } = (job = new AbortController());
  progress.value = { frames: 0, framesDone: 0, ahead: 0 };
  try {
    const url = session.url("clip.mp4", { ...(await query), wait: "1" });
    saveFile("orrery.mp4", await fetchVideo(url, { signal: cancelled, ...(lesson && { method: "POST", body: lesson }) }));
    session.say("The video is saved.", 4000);
  } catch (error) {
    if (!cancelled.aborted) session.say(messageOf(error));
  }
  if (!cancelled.aborted) progress.value = undefined;
}

export function cancelVideo(): void {
  job?.abort();
  progress.value = undefined;
}
