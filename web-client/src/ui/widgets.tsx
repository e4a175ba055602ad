// The controls that every panel is made of. Their looks are in style/widgets.css.
import { type ButtonHTMLAttributes, type ComponentChildren, Fragment, type JSX } from "preact";
import { useId } from "preact/hooks";

import { session } from "../page";
import { asSentence } from "../sentence";
import type { CommandValue } from "../stream/messages";

export function Icon({ path }: { path: string }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={path} />
    </svg>
  );
}

export interface ButtonProps extends Omit<ButtonHTMLAttributes, "label" | "class"> {
  label: string;
  icon?: string;
  /**
   * `icon` shows no words, and `tool` shows them only on a wide screen. `row` is a line of a menu.
   * `caption` shows its children, and keeps the label for screen readers. `primary` is the one thing to do next.
   */
  look?: "plain" | "icon" | "tool" | "caption" | "filled" | "primary" | "danger" | "row";
}

export function Button({ label, icon, look = "plain", children, ...rest }: ButtonProps): JSX.Element {
  const mayHideWords = look === "icon" || look === "tool";
  return (
    <button
      type="button"
      class={`button ${look}-look`}
      {...(mayHideWords && { "aria-label": label, title: label })}
      {...rest}
    >
      {icon && <Icon path={icon} />}
      {look !== "icon" && <span class={look === "caption" ? "unseen" : "words"}>{label}</span>}
      {children}
    </button>
  );
}

/** Acts from the press of a finger or key until its release. */
function heldHandlers(id: string): ButtonHTMLAttributes {
  const hold = (held: boolean): void => session.command(id, held);
  const isActivator = ({ key }: KeyboardEvent): boolean => key === " " || key === "Enter";
  return {
    onPointerDown(event) {
      event.currentTarget.setPointerCapture(event.pointerId);
      hold(true);
    },
    onLostPointerCapture: () => hold(false),
    onKeyDown: (event) => isActivator(event) && !event.repeat && hold(true),
    onKeyUp: (event) => isActivator(event) && hold(false),
    onBlur: () => hold(false),
    onContextMenu: (event) => event.preventDefault(),
  };
}

type CommandButtonProps = Omit<ButtonProps, "label" | "value"> & {
  command: string;
  value?: CommandValue;
  label?: string;
};

/** The touch control of a row in the scene's command table, which also gives its default label. */
export function CommandButton({ command, value, label, ...rest }: CommandButtonProps): JSX.Element | null {
  const row = session.scene.value?.commands.find(({ id }) => id === command);
  if (!row) return null;
  const handlers = row.held ? heldHandlers(command) : { onClick: () => session.command(command, value) };
  return <Button label={label ?? row.label} {...handlers} {...rest} />;
}

interface SwitchProps {
  label: string;
  on: boolean;
  onChange: (on: boolean) => void;
  children?: ComponentChildren;
}

export function Switch({ label, on, onChange, children }: SwitchProps): JSX.Element {
  return (
    <Button look="row" role="switch" aria-checked={on} label={label} onClick={() => onChange(!on)}>
      {children}
      <span class="toggle" />
    </Button>
  );
}

interface ChoiceProps<Value> {
  label: string;
  options: readonly (readonly [Value, string])[];
  value: Value | undefined;
  onChange: (value: Value) => void;
}

/** A few options side by side, of which one may be chosen. */
export function Choice<Value>({ label, options, value, onChange }: ChoiceProps<Value>): JSX.Element {
  return (
    <div class="choice" role="group" aria-label={label}>
      {options.map(([option, words]) => (
        <Button
          key={words}
          look="filled"
          label={words}
          aria-pressed={option === value}
          onClick={() => onChange(option)}
        />
      ))}
    </div>
  );
}

/** Names the one input inside it. */
export function Field({ label, children }: { label: string; children: (id: string) => JSX.Element }): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children(id)}
    </div>
  );
}

export function Section({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <div class="section">
      <h3>{title}</h3>
      {children}
    </div>
  );
}

export interface Fact {
  label: string;
  value: ComponentChildren;
}

export function Facts({ facts }: { facts: readonly Fact[] }): JSX.Element {
  return (
    <dl class="facts">
      {facts.map(({ label, value }) => (
        <Fragment key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

export function Problem({ text }: { text: string | undefined }): JSX.Element | null {
  return text ? (
    <p class="problem" role="alert">
      {asSentence(text)}
    </p>
  ) : null;
}

const keyNames: Record<string, string> = {
  " ": "Space",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
};

/** Hints for KeyboardEvent.key values. They are not part of a button's name. */
export function Keys({ keys }: { keys: readonly string[] }): JSX.Element {
  const name = (key: string): string => keyNames[key] ?? (/^[A-Z]$/.test(key) ? `Shift ${key}` : key);
  return (
    <span class="keys" aria-hidden="true">
      {keys.filter(Boolean).map((key) => (
        <kbd key={key}>{name(key)}</kbd>
      ))}
    </span>
  );
}
