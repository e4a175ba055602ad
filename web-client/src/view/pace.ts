const judgedDraws = 30;
/** A draw waits for the display's next refresh, and no longer unless the device has fallen behind. */
const slowMs = 24;
const hopelessMs = 70;
const leastPixels = 480 * 270;
const restMs = 30_000;

/** Gives warping fewer pixels on a device that falls behind, and a rest on one that cannot keep up at all. */
export class Pace {
  private waitsMs: number[] = [];
  private restsUntilMs = -Infinity;

  constructor(public pixels: number) {}

  keepsUp(nowMs: number): boolean {
    return nowMs >= this.restsUntilMs;
  }

  /** From asking for a draw until it was done. */
  took(waitMs: number, nowMs: number): void {
    if (this.waitsMs.push(waitMs) < judgedDraws) return;
    const medianMs = this.waitsMs.splice(0).sort((a, b) => a - b)[judgedDraws / 2] ?? 0;
    if (medianMs > hopelessMs && this.pixels === leastPixels) this.restsUntilMs = nowMs + restMs;
    if (medianMs > slowMs) this.pixels = Math.max(leastPixels, this.pixels / 2);
  }
}
