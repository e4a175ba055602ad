import type { Session } from "../session";
import type { CommandRow } from "../stream/messages";

/** True when the focused control has its own use for the key. */
export function belongsToControl({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.matches("textarea, select, input:not([type=checkbox], [type=radio], [type=range])")) return true;
  if (key === " " || key === "Enter") return target.matches("button, a, input, summary");
  const navigates = /^(Arrow|Page|Home|End|Escape)/.test(key);
  return navigates && (target.matches("input") || target.closest("[role=dialog]") !== null);
}

/** Some layouts type `\` and `;` with AltGr, which Windows reports as Ctrl and Alt. */
function isBrowserShortcut(event: KeyboardEvent): boolean {
  if (event.getModifierState("AltGraph")) return false;
  return event.ctrlKey || event.metaKey || (event.altKey && event.key.startsWith("Arrow"));
}

/** A held key is sent again now and then, since the server lets go of it when the connection falls silent. */
function repeats(command: CommandRow | undefined, sinceMs: number): boolean {
  if (!command || command.client || command.keys.includes(" ") || command.group === "Travel") return false;
  return !command.held || sinceMs > 500;
}

/** Sends the keys that the scene's tables bind, and leaves all others to the browser. */
export function listenToKeyboard(session: Session): void {
  // By physical key, because Shift may change its meaning between press and release.
  const down = new Map<string, string>();
  let sentMs = 0;

  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || belongsToControl(event) || isBrowserShortcut(event)) return;
    const { key, code, repeat } = event;
    const scene = session.scene.value;
    const command = scene?.commands.find(({ keys }) => keys.includes(key));
    if (!command && !scene?.layers.some((layer) => layer.key === key)) return;
    event.preventDefault();
    if (repeat && !repeats(command, event.timeStamp - sentMs)) return;
    sentMs = event.timeStamp;
    if (command?.client) {
      session.command(command.id);
    } else {
      down.set(code, key);
      session.input({ type: "key", key, down: true });
    }
  });

  addEventListener("keyup", ({ code }) => {
    const key = down.get(code);
    down.delete(code);
    if (key) session.input({ type: "key", key, down: false });
  });

  addEventListener("blur", () => {
    if (down.size > 0) session.input({ type: "release" });
    down.clear();
  });
}
