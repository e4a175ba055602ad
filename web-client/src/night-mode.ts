// Everything in dim red, which spares eyes that are used to the dark. It is set before the first frame shows.
import "./style/night-mode.css";

export const nightModeKey = "night-mode";

export function showNightMode(on: boolean): void {
  document.documentElement.classList.toggle("night-mode", on);
}

export function restoreNightMode(): void {
  try {
    showNightMode(localStorage.getItem(`orrery.${nightModeKey}`) === "true");
  } catch {
    // Nothing is kept on this device.
  }
}
