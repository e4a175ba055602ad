// When each frame plays in a video element. Timestamps are the only lever: WebKit buffers anew whenever playbackRate
// changes, a seek needs a key frame, and after a gap in the timestamps Chromium drops all up to the next key frame.

export const ticksPerS = 90_000;

/** WebKit stops with 2002/24000 s or less ahead (`MediaSourcePrivate::hasFutureTime`). The rest is for jitter. */
const webKitReserveS = 0.14;
const shortestS = 1 / 240;
/** The fastest that the server sends. */
const fastestS = 1 / 62;
/** A longer wait for a frame is a rest, and says nothing of the rate. */
const slowestS = 0.25;

/** How much a browser needs buffered ahead. The others play to the last frame, so there it would only add delay. */
export function reserveFor(userAgent: string): number {
  return userAgent.includes("AppleWebKit/") && !/Chrom(e|ium)\//.test(userAgent) ? webKitReserveS : 0;
}

/** In ticks. */
export interface Slot {
  start: number;
  duration: number;
}

/** Lays frames end to end, each as long as makes the reserve last until the next one is due. */
export class Timeline {
  private end = 0;
  private intervalS = 1 / 30;
  private arrivedS = -Infinity;

  constructor(private readonly reserveS: number) {}

  /** For a frame that arrived at `arrivedS` by any clock, while the player stands at `playedS`. */
  next(arrivedS: number, playedS: number): Slot {
    const sinceS = arrivedS - this.arrivedS;
    this.arrivedS = arrivedS;
    if (sinceS < slowestS) this.intervalS = Math.max(fastestS, this.intervalS + (sinceS - this.intervalS) / 8);

    // A lack is made up at once. A surplus is worked off gently, since the player's clock is read with some jitter.
    const lackS = this.reserveS - Math.max(0, this.end / ticksPerS - playedS);
    const durationS = Math.max(shortestS, this.intervalS + (lackS > 0 ? lackS : lackS / 3));
    const slot = { start: this.end, duration: Math.round(durationS * ticksPerS) };
    this.end += slot.duration;
    return slot;
  }
}
