import "./lessons.css";

import type { ComponentChildren, JSX } from "preact";

interface CaptionProps {
  text: string;
  title?: string;
  step?: number;
  steps?: number;
  /** The controls, for whoever plays the lesson. */
  children?: ComponentChildren;
}

export function Caption({ text, title, step, steps, children }: CaptionProps): JSX.Element {
  return (
    <section class="bar caption" aria-label="Lesson">
      <div class="caption-text" aria-live="polite" tabIndex={0}>
        {title && <h2>{title}</h2>}
        {text && <p>{text}</p>}
      </div>
      {children}
      {step && steps ? <progress value={step} max={steps} aria-label={`Step ${step} of ${steps}`} /> : null}
    </section>
  );
}
