// Where a picture that was made for another screen lies on this one.
import type { Point, Size } from "../stream/messages";
import type { Placement } from "../view/presenter";

const subjectMargin = 1.08;
const mostZoom = 6;

/** `middle` is the point of the picture, from 0 to 1, that is nearest the stage's middle. */
export interface Look {
  scale: number;
  middle: Point;
}

const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));

const wholeScale = (picture: Size, stage: Size): number =>
  Math.min(stage.width / picture.width, stage.height / picture.height);

/** As large as fills the stage, unless that would cut off a subject that reaches so far from the middle. */
export function fittingScale(picture: Size, stage: Size, subjectPx: number): number {
  const filling = Math.max(stage.width / picture.width, stage.height / picture.height);
  const keeping = (side: keyof Size): number => stage[side] / Math.min(2 * subjectMargin * subjectPx, picture[side]);
  return Math.min(filling, keeping("width"), keeping("height"));
}

/** No smaller than shows all of it, and with no bar on one side while the other is cut off. */
export function withinBounds({ scale, middle }: Look, picture: Size, stage: Size): Look {
  const least = wholeScale(picture, stage);
  const kept = clamp(scale, least, mostZoom * Math.max(least, 1));
  const inside = (share: number, side: keyof Size): number => {
    const half = Math.min(0.5, stage[side] / (2 * kept * picture[side]));
    return clamp(share, half, 1 - half);
  };
  return { scale: kept, middle: { x: inside(middle.x, "width"), y: inside(middle.y, "height") } };
}

export function placementOf({ scale, middle }: Look, picture: Size, stage: Size): Placement {
  const [width, height] = [picture.width * scale, picture.height * scale];
  // Upright, the captions take the space below the picture.
  const lift = stage.height > stage.width ? 0.23 * Math.max(0, stage.height - height) : 0;
  return { left: stage.width / 2 - middle.x * width, top: stage.height / 2 - middle.y * height - lift, width, height };
}

/** Moves the least that brings a point of the picture well into sight. */
export function showing(point: Point, { scale, middle }: Look, picture: Size, stage: Size): Look {
  const near = (from: number, to: number, side: keyof Size): number => {
    const reach = (0.35 * stage[side]) / (scale * picture[side]);
    return clamp(from, to - reach, to + reach);
  };
  return { scale, middle: { x: near(middle.x, point.x, "width"), y: near(middle.y, point.y, "height") } };
}
