import "./lessons.css";

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { usePageClass } from "../ui/page-class";

export interface CaptionProps {
  text: string;
  title?: string;
  step?: number;
  steps?: number;
  question?: ComponentChildren;
  /** A question's own picture. */
  board?: ComponentChildren;
  /** The controls, for whoever plays the lesson. */
  children?: ComponentChildren;
}

const sizesToTry = [1, 0.94, 0.88, 0.82, 0.76];

/** The last sentence may be the one that matters, so the type shrinks before the text has to scroll. */
function fit(words: HTMLElement): void {
  words.classList.remove("goes-on");
  const fits = sizesToTry.some((size) => {
    words.style.setProperty("--fit", String(size));
    return words.scrollHeight <= words.clientHeight + 1;
  });
  words.classList.toggle("goes-on", !fits);
}

export function Caption({ text, title, step, steps, question, board, children }: CaptionProps): JSX.Element {
  const words = useRef<HTMLDivElement>(null);
  usePageClass("captioned");
  useLayoutEffect(() => {
    const box = words.current;
    if (!box) return undefined;
    const room = new ResizeObserver(() => fit(box));
    for (const part of document.querySelectorAll("#panels, .dock, .caption > .question")) room.observe(part);
    box.scrollTop = 0;
    return () => room.disconnect();
  }, [text, title, !question]);
  return (
    <>
      <section class="bar caption" aria-label="Lesson">
        <div ref={words} class="caption-text" aria-live="polite" tabIndex={0}>
          {title && <h2 dir="auto">{title}</h2>}
          {text && <p dir="auto">{text}</p>}
        </div>
        {question}
        {children}
        {step && steps ? <progress value={step} max={steps} aria-label={`Step ${step} of ${steps}`} /> : null}
      </section>
      {board}
    </>
  );
}
