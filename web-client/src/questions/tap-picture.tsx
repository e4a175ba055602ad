import type { JSX, TargetedMouseEvent } from "preact";
import { useState } from "preact/hooks";

import type { Point } from "../stream/messages";
import { usePageClass } from "../ui/page-class";
import { useSnapshot } from "../ui/snapshot";
import { type Answer, isSpot, pictureShape, type Question, reachOf } from "./question";
import type { Spread } from "./spread";

const height = 300;
const width = height * pictureShape;
const arrows: Record<string, Point | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export interface TapPictureProps {
  /** Its right answers are ringed, so leave them out until they may be seen. */
  question: Question;
  own?: Answer;
  dots?: Spread["dots"];
  onTap?: (spot: Point) => void;
  /** Stars and labels keep their size in pixels, so a small screen needs a small picture. */
  small?: boolean;
}

const share = (value: number): number => Math.round(Math.max(0, Math.min(1, value)) * 1000) / 1000;

export function TapPicture({ question, own, dots = [], onTap, small = true }: TapPictureProps): JSX.Element {
  const heightPx = small ? 360 : 720;
  const { src, problem } = useSnapshot(question.picture, heightPx * pictureShape, heightPx);
  const [cursor, setCursor] = useState<Point>();
  const mark = (onTap && cursor) ?? (isSpot(own) ? own : undefined);
  const place = (spot: Point): void => {
    setCursor(undefined);
    onTap?.(spot);
  };
  const tap = ({ clientX, clientY, currentTarget }: TargetedMouseEvent<SVGElement>): void => {
    const box = currentTarget.getBoundingClientRect();
    place({ x: share((clientX - box.left) / box.width), y: share((clientY - box.top) / box.height) });
  };
  const steer = (event: KeyboardEvent): void => {
    const from = mark ?? { x: 0.5, y: 0.5 };
    const way = arrows[event.key];
    const stride = event.shiftKey ? 0.005 : 0.025;
    if (way) setCursor({ x: share(from.x + (way.x * stride) / pictureShape), y: share(from.y + way.y * stride) });
    else if (event.key === "Enter" || event.key === " ") place({ x: from.x, y: from.y });
    else return;
    event.preventDefault();
  };
  return (
    <svg
      class="tap-picture"
      viewBox={`0 0 ${width} ${height}`}
      data-loading={!src && !problem ? "" : undefined}
      {...(onTap
        ? {
            role: "application",
            tabindex: 0,
            onKeyDown: steer,
            "aria-label": "The picture. Arrow keys move your mark, and Enter sets it.",
          }
        : { role: "img", "aria-label": dots.length > 0 ? `The picture, with ${dots.length} marks` : "The picture" })}
    >
      <image href={src} width={width} height={height} />
      {!src && (
        <text x="50%" y="50%">
          {problem ? "The picture cannot be drawn." : "Loading…"}
        </text>
      )}
      {question.answer?.filter(isSpot).map((spot, index) => (
        <circle
          key={index}
          class="right-spot"
          cx={spot.x * width}
          cy={spot.y * height}
          r={reachOf(spot, question) * height}
        />
      ))}
      {dots.map(([x, y], index) => (
        <circle key={index} class="dot" cx={x * width} cy={y * height} r={small ? 3.5 : 2.5} />
      ))}
      {mark && <path class="own-spot" d={`M${mark.x * width} ${mark.y * height}m-14 0h9m10 0h9m-14-14v9m0 10v9`} />}
      <rect class={onTap && "tappable"} width={width} height={height} onClick={onTap && src ? tap : undefined} />
    </svg>
  );
}

/** The picture in place of the live view, as large as the question leaves room for. */
export function TapBoard(props: TapPictureProps): JSX.Element {
  usePageClass("tapping");
  return (
    <div class="tap-board">
      <TapPicture key={props.question.picture} small={Math.min(innerWidth, innerHeight) < 600} {...props} />
    </div>
  );
}
