import { stored } from "../ui/storage";

/** What this device needs to return to a class. None of it ever goes into an address. */
export interface Ticket {
  token?: string;
  restore?: unknown;
  pass?: string;
}

/** Longer than a token or a pass lasts. */
const keptMs = 24 * 3600 * 1000;

const tickets = stored<Record<string, (Ticket & { savedMs: number }) | undefined>>("tickets", {});

export const nickname = stored("nickname", "");

export const ticketFor = (code: string): Ticket => tickets.value[code] ?? {};

export function updateTicket(code: string, change: Ticket): void {
  const savedMs = Date.now();
  const recent = Object.entries(tickets.peek()).filter(([, ticket]) => ticket && savedMs - ticket.savedMs < keptMs);
  tickets.value = { ...Object.fromEntries(recent), [code]: { ...tickets.peek()[code], ...change, savedMs } };
}
