/** An HTTP error, with the `code` and `detail` of the server's problem+json. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly code?: string,
    readonly status?: number,
  ) {
    super(message);
  }
}

/** Whether the same request may well succeed later. */
export function isPassing(error: unknown): boolean {
  const status = error instanceof Refusal ? error.status : undefined;
  return status === undefined || status >= 500 || status === 408 || status === 429;
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Like fetch, but anything other than success throws a Refusal that the user can be shown. */
export async function fetchOrRefuse(url: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init).catch(() => {
    throw new Refusal("The server cannot be reached. Check the connection and try again.");
  });
  if (response.ok) return response;
  const problem = (await response.json().catch(() => ({}))) as { detail?: string; code?: string };
  throw new Refusal(problem.detail ?? `The server answered with error ${response.status}.`, problem.code, response.status);
}

export async function request<Body>(url: string, init?: RequestInit): Promise<Body> {
  return (await (await fetchOrRefuse(url, init)).json()) as Body;
}

export function saveFile(name: string, contents: Blob): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(contents), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
