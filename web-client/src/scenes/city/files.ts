// Gets files to the server: dropped, picked or fetched from ?src=, and again when the server has lost them.
import { signal } from "@preact/signals";

import { replaceAddress } from "../../address";
import { session } from "../../page";
import { asSentence } from "../../sentence";
import { messageOf } from "../../ui/api";
import { sourcesIn } from "./query";
import { type CityStatus, type KnownFile, openFilesOf } from "./status";
import { progress, transfer } from "./transfer";

export const failure = signal<{ text: string; offer?: KnownFile[] } | undefined>(undefined);

const sent = new Map<string, { name: string; file: Blob }>();
let running: AbortController | undefined;

/** What this page sent it as, or else what codegraph calls it. */
export const fileNameOf = ({ hash, kind }: KnownFile): string => sent.get(hash)?.name ?? `${kind}.json`;

type Task = readonly [name: string, run: (stop: AbortSignal) => Promise<KnownFile>];

async function upload(name: string, file: Blob, stop: AbortSignal): Promise<KnownFile> {
  const request = await transfer(session.url("api/city/files"), `Sending ${name}`, stop, file);
  const answer = request.response as (KnownFile & { detail?: string }) | null;
  if (request.status !== 201 || !answer) throw new Error(answer?.detail ?? `the server answered ${request.status}`);
  sent.set(answer.hash, { name, file });
  return answer;
}

async function fetchAndUpload(src: string, stop: AbortSignal): Promise<KnownFile> {
  const request = await transfer(src, `Fetching ${src}`, stop);
  if (request.status !== 200) throw new Error(`its site answered ${request.status}`);
  const name = new URL(src, location.href).pathname.split("/").pop() || src;
  return upload(name, request.response as Blob, stop);
}

const fileTask = (name: string, file: Blob): Task => [name, (stop) => upload(name, file, stop)];
const sourceTasks = (): Task[] => sourcesIn(location.search).map((src) => [src, (stop) => fetchAndUpload(src, stop)]);

export function cancel(): void {
  running?.abort();
  running = progress.value = undefined;
}

/** Takes the place of what was under way. Cancelled, it has neither files nor faults. */
async function run(tasks: Task[], goesOnAfterFault: boolean): Promise<{ uploaded: KnownFile[]; faults: string[] }> {
  cancel();
  const { signal: stop } = (running = new AbortController());
  failure.value = undefined;
  const uploaded: KnownFile[] = [];
  const faults: string[] = [];
  for (const [name, task] of tasks) {
    await task(stop).then(
      (file) => uploaded.push(file),
      (error: unknown) => faults.push(asSentence(`${name} did not open: ${messageOf(error)}`)),
    );
    if (stop.aborted) return { uploaded: [], faults: [] };
    if (faults.length > 0 && !goesOnAfterFault) break;
  }
  running = progress.value = undefined;
  return { uploaded, faults };
}

/** For what the page does unasked, which waits its turn. All the files, or none and a failure. */
async function runAll(tasks: Task[]): Promise<KnownFile[]> {
  if (running || tasks.length === 0) return [];
  const { uploaded, faults } = await run(tasks, false);
  if (faults.length === 0) return uploaded;
  failure.value = { text: faults.join(" ") };
  return [];
}

/** Of two of a kind, the later one shows. */
export function show(files: KnownFile[], command: "files" | "filesHere" = "files"): void {
  failure.value = undefined;
  const hashOf = (wanted: KnownFile["kind"]): string => files.filter(({ kind }) => kind === wanted).pop()?.hash ?? "";
  session.command(command, `${hashOf("city")},${hashOf("navigator")}`);
}

/** Once the user has chosen other files, a reload must not bring back those of the address. */
function forgetInAddress(...names: string[]): void {
  const query = new URLSearchParams(location.search);
  for (const name of names) query.delete(name);
  replaceAddress({ search: query.toString() && `?${query.toString()}` });
}

/** codegraph writes other files beside these two, and people pick them all. */
export async function openFiles(files: File[], status: CityStatus): Promise<void> {
  if (files.length === 0) return;
  const { uploaded, faults } = await run(files.map((file) => fileTask(file.name, file)), true);
  if (uploaded.length === 0) {
    if (faults.length > 0) failure.value = { text: faults.join(" ") };
    return;
  }
  if (faults.length > 0) session.say(`Opened ${uploaded.map(fileNameOf).join(" and ")}. ${faults.join(" ")}`);
  if (uploaded.every(({ hash }) => status.missing.includes(hash))) {
    session.open(session.link);
    return;
  }
  // A file of the same code joins the one that is open.
  const partners = openFilesOf(status).filter((open) => uploaded.every(({ kind, name }) => kind !== open.kind && name === open.name));
  forgetInAddress("landscape", ...(partners.length === 0 ? ["src"] : []));
  show([...partners, ...uploaded]);
}

/** With the last one closed, the server's own files show. */
export function closeFile(kind: KnownFile["kind"], status: CityStatus): void {
  const rest = openFilesOf(status).filter((file) => file.kind !== kind);
  if (rest.length === 0) forgetInAddress("src");
  show(rest);
}

export async function openSources(): Promise<void> {
  const uploaded = await runAll(sourceTasks());
  if (uploaded.length > 0) show(uploaded, "filesHere");
}

export async function sendAgain(missing: string[]): Promise<void> {
  const kept = missing.flatMap((hash): Task[] => {
    const earlier = sent.get(hash);
    return earlier ? [fileTask(earlier.name, earlier.file)] : [];
  });
  const uploaded = await runAll(kept.length === missing.length ? kept : [...kept, ...sourceTasks()]);
  if (uploaded.length === 0) return;
  if (uploaded.some(({ hash }) => missing.includes(hash))) session.open(session.link);
  else failure.value = { text: "The file at this link's address has changed since the link was made.", offer: uploaded };
}
