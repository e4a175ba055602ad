import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { session } from "../page";
import { icons } from "./icons";
import { Button, type ButtonProps } from "./widgets";

/** The name of the one sheet that is open. */
export const openSheet = signal<string | undefined>(undefined);

let opener: HTMLElement | undefined;

export function toggleSheet(name: string): void {
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && !focused.closest(".sheet")) opener = focused;
  openSheet.value = openSheet.value === name ? undefined : name;
}

/** Closes the sheet and gives the keys back to the picture. */
export function closeSheet(): void {
  openSheet.value = undefined;
  session.canvas.focus();
}

function backOut(): void {
  closeSheet();
  opener?.focus();
}

export function SheetButton({ sheet, ...rest }: ButtonProps & { sheet: string }): JSX.Element {
  return (
    <Button
      aria-haspopup="dialog"
      aria-expanded={openSheet.value === sheet}
      onClick={() => toggleSheet(sheet)}
      {...rest}
    />
  );
}

interface SheetProps {
  name: string;
  title: string;
  /** On a phone all but `top` and `whole` rise from the bottom. */
  place?: "right" | "left" | "top" | "whole";
  /** Closes at a touch of the picture, as a menu does. */
  fleeting?: boolean;
  children: ComponentChildren;
}

/** A panel over the picture, which stays usable beside it. Its children exist only while it is open. */
export function Sheet(props: SheetProps): JSX.Element | null {
  return openSheet.value === props.name ? <OpenSheet {...props} /> : null;
}

function OpenSheet({ name, title, place = "right", fleeting, children }: SheetProps): JSX.Element {
  const sheet = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!sheet.current?.contains(document.activeElement)) sheet.current?.focus();
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== "Escape") return;
      event.preventDefault();
      backOut();
    };
    addEventListener("keydown", onKey, true);
    if (fleeting) session.canvas.addEventListener("pointerdown", closeSheet);
    return () => {
      removeEventListener("keydown", onKey, true);
      if (fleeting) session.canvas.removeEventListener("pointerdown", closeSheet);
    };
  }, [fleeting]);

  return (
    <div
      ref={sheet}
      class={`sheet at-${place} ${fleeting ? "fleeting" : ""}`}
      data-name={name}
      role="dialog"
      aria-labelledby={`${name}-title`}
      tabIndex={-1}
    >
      <div class="sheet-head">
        <h2 id={`${name}-title`}>{title}</h2>
        <Button
          look="icon"
          icon={icons.close}
          label="Close"
          onClick={(event) => (event.detail ? closeSheet : backOut)()}
        />
      </div>
      <div class="sheet-body">{children}</div>
    </div>
  );
}
