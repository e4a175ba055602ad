/** A decoder that shows nothing for so long while frames wait has frozen, and one so far behind is as bad. */
const frozenMs = 200;
const behindMs = 1000;
/** One hitch, as when a decoder starts or the device is busy, is forgiven. */
const unbearable = { times: 3, ms: 1500, withinMs: 6000 };

/** Tells a decoder that stutters from a link that does: only time for which frames were at hand counts. */
export class StutterWatch {
  private waitingSinceMs?: number;
  private hitches: { atMs: number; forMs: number }[] = [];

  arrived(nowMs: number): void {
    this.waitingSinceMs ??= nowMs;
  }

  /** What is waiting no longer matters, as when a still covers it. */
  rest(): void {
    this.waitingSinceMs = undefined;
  }

  /** A frame was shown, `lateMs` after it arrived. Returns whether the stream stutters too much to keep. */
  shown(nowMs: number, lateMs: number): boolean {
    const forMs = nowMs - (this.waitingSinceMs ?? nowMs);
    this.rest();
    if (forMs < frozenMs && lateMs < behindMs) return false;
    this.hitches = [...this.hitches.filter(({ atMs }) => nowMs - atMs < unbearable.withinMs), { atMs: nowMs, forMs }];
    const lostMs = this.hitches.reduce((sum, hitch) => sum + hitch.forMs, 0);
    return this.hitches.length >= unbearable.times && lostMs >= unbearable.ms;
  }
}
