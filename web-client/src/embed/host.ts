// The postMessage interface of docs/embedding.md, between a frame and the page around it.
import type { CommandValue } from "../stream/messages";

export type Order =
  | { type: "orrery:open"; view: string; fly?: boolean }
  | { type: "orrery:command"; id: string; value?: CommandValue }
  | { type: "orrery:report" };

function faultIn({ type, view, id, value }: Record<string, unknown>): string | undefined {
  if (type === "orrery:report") return undefined;
  if (type === "orrery:open") return typeof view === "string" ? undefined : "view must be a link, as text.";
  if (type !== "orrery:command") return `There is no message ${JSON.stringify(type)}.`;
  if (typeof id !== "string") return "id must name a command, as text.";
  const isValue = ["undefined", "boolean", "string"].includes(typeof value) || Number.isFinite(value);
  return isValue ? undefined : "value must be true, false, a number or text.";
}

/** Where it is known to be another. Some browsers tell only the referrer, and a host may withhold that. */
function hostOrigin(): string | undefined {
  const stated = (location as Partial<Location>).ancestorOrigins?.[0];
  const referrer = document.referrer && new URL(document.referrer).origin;
  return [stated, referrer].find((origin) => origin && origin !== "null" && origin !== location.origin);
}

export class Host {
  private readonly origins: Promise<string[]>;
  private obeyed = Promise.resolve();

  /** Orders are obeyed one at a time, in the order of their coming. */
  constructor(allowed: Promise<string[]>, obey: (order: Order) => Promise<void>) {
    this.origins = allowed.then((others) => [location.origin, ...others]);
    addEventListener("message", ({ source, origin, data }: MessageEvent<Record<string, unknown> | null>) => {
      if (source !== parent || typeof data?.type !== "string" || !data.type.startsWith("orrery:")) return;
      this.obeyed = this.obeyed.then(async () => {
        const origins = await this.origins;
        if (!origins.includes("*") && !origins.includes(origin)) {
          console.warn(`Orrery takes no messages from ${origin}. See its --allowed-origins.`);
          return;
        }
        const message = faultIn(data);
        if (message) this.tell("error", { code: "bad_message", message });
        else await obey(data as Order);
      });
    });
  }

  /** The browser delivers it only if the host has the origin that it is addressed to. */
  tell(type: "ready" | "state" | "error", fields: object): void {
    if (parent === window) return;
    void this.origins.then((origins) => {
      const known = hostOrigin();
      const likely = known === undefined ? origins : origins.filter((origin) => origin === known);
      for (const origin of origins.includes("*") ? ["*"] : new Set(likely)) {
        parent.postMessage({ type: `orrery:${type}`, ...fields }, origin);
      }
    });
  }
}
