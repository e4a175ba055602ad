// Gets files to the server: dropped, picked or fetched from ?src=, and again when the server has lost them.
import { signal } from "@preact/signals";

import { replaceAddress } from "../../address";
import { session } from "../../page";
import { messageOf } from "../../ui/api";
import { sourcesIn } from "./first-link";
import type { CityStatus, StoredFile } from "./status";

/** As the server's; a browser often hides a refusal that comes in the middle of an upload. */
const mostBytes = 200_000_000;

type Uploaded = StoredFile & { kind: "city" | "navigator" };

/** `share` runs from 0 to 1, and is undefined when there is no telling. */
export const progress = signal<{ doing: string; share?: number } | undefined>(undefined);
export const failure = signal<{ text: string; offer?: Uploaded[] } | undefined>(undefined);

const sent = new Map<string, Blob>();

function transfer(method: string, url: string, doing: string, body?: Blob): Promise<XMLHttpRequest> {
  progress.value = { doing };
  // Unlike fetch, this tells how an upload is going.
  const request = new XMLHttpRequest();
  request.open(method, url);
  request.responseType = body ? "json" : "blob";
  return new Promise((resolve, reject) => {
    (body ? request.upload : request).onprogress = ({ loaded, total }) => {
      progress.value = { doing, share: loaded < total ? loaded / total : undefined };
      if (Math.max(loaded, total) <= mostBytes) return;
      reject(new Error(`it is larger than the limit of ${mostBytes / 1e6} MB`));
      request.abort();
    };
    request.onload = () => resolve(request);
    request.onerror = () => {
      const fetchFault = "it could not be fetched. Its site may be down, or may not let other sites read it (CORS)";
      reject(new Error(body ? "the server did not take it. It may be busy, or take no uploads" : fetchFault));
    };
    request.send(body);
  });
}

async function upload(name: string, file: Blob): Promise<Uploaded> {
  if (file.size > mostBytes) throw new Error(`it is larger than the limit of ${mostBytes / 1e6} MB`);
  const request = await transfer("POST", session.url("api/city/files"), `Sending ${name}`, file);
  const answer = request.response as (Uploaded & { detail?: string }) | null;
  if (request.status !== 201 || !answer) throw new Error(answer?.detail ?? `the server answered ${request.status}`);
  sent.set(answer.hash, file);
  return answer;
}

async function fetchAndUpload(src: string): Promise<Uploaded> {
  const request = await transfer("GET", src, `Fetching ${src}`);
  if (request.status !== 200) throw new Error(`its site answered ${request.status}`);
  return upload(src, request.response as Blob);
}

type Task = readonly [name: string, run: () => Promise<Uploaded>];

/** Undefined after a failure, which it shows. */
async function runAll(tasks: Task[]): Promise<Uploaded[] | undefined> {
  if (progress.peek()) return undefined;
  failure.value = undefined;
  const uploaded: Uploaded[] = [];
  for (const [name, run] of tasks) {
    try {
      uploaded.push(await run());
    } catch (error) {
      failure.value = { text: `${name} did not open: ${messageOf(error)}` };
      break;
    }
  }
  progress.value = undefined;
  return uploaded.length === tasks.length ? uploaded : undefined;
}

const sourceTasks = (): Task[] => sourcesIn(location.search).map((src) => [src, () => fetchAndUpload(src)]);

/** A later key of a link overrides an earlier one. */
export function show(uploaded: Uploaded[], link = "city"): void {
  failure.value = undefined;
  session.open(link + uploaded.map(({ kind, hash }) => `;${kind === "city" ? "city" : "nav"}=${hash}`).join(""));
}

export async function openFiles(files: File[], status: CityStatus): Promise<void> {
  const uploaded = files.length > 0 && (await runAll(files.map((file) => [file.name, () => upload(file.name, file)])));
  if (!uploaded) return;
  if (uploaded.every(({ hash }) => status.missing.includes(hash))) {
    session.open(session.link);
    return;
  }
  // A file of the same code joins the one that is open.
  const partners = (["city", "navigator"] as const).flatMap((kind) => {
    const open = status[kind];
    const joins = open && uploaded.every((file) => file.kind !== kind && file.name === open.name);
    return joins ? [{ ...open, kind }] : [];
  });
  const query = new URLSearchParams(location.search);
  if (partners.length === 0) query.delete("src");
  query.delete("landscape");
  replaceAddress({ search: query.toString() && `?${query.toString()}` });
  show([...partners, ...uploaded]);
}

export async function openSources(): Promise<void> {
  const tasks = sourceTasks();
  const uploaded = tasks.length > 0 && (await runAll(tasks));
  if (uploaded) show(uploaded, session.link);
}

export async function sendAgain(missing: string[]): Promise<void> {
  const kept = missing.flatMap((hash): Task[] => {
    const file = sent.get(hash);
    return file ? [["the file", () => upload("the file again", file)]] : [];
  });
  const tasks = kept.length === missing.length ? kept : [...kept, ...sourceTasks()];
  const uploaded = tasks.length > 0 && (await runAll(tasks));
  if (!uploaded) return;
  if (uploaded.some(({ hash }) => missing.includes(hash))) session.open(session.link);
  else failure.value = { text: "The file at this link's address has changed since the link was made.", offer: uploaded };
}
