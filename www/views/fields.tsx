// Labelled form controls.

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { count, t } from "../text";
import { finishTyping, useTyping } from "./typing";

export type Option<T> = [value: T, label: string];

interface Chooser<T> {
  label: string;
  value: T;
  options: Option<T>[];
  onChange(value: T): void;
}

export function Select<T>({ label, value, options, onChange }: Chooser<T>) {
  const id = useId();
  const choose = (index: number) => options[index] && onChange(options[index][0]);
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select
        id={id}
        value={options.findIndex(([option]) => option === value)}
        onChange={(event) => choose(event.currentTarget.selectedIndex)}
      >
        {options.map(([, text], index) => (
          <option key={index} value={index}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

/** A few options side by side. */
export function Switch<T>({ label, value, options, onChange }: Chooser<T>) {
  return (
    <fieldset class="switch" aria-label={label}>
      {options.map(([option, text]) => (
        <button
          key={text}
          type="button"
          aria-pressed={option === value}
          onClick={() => option !== value && onChange(option)}
        >
          {text}
        </button>
      ))}
    </fieldset>
  );
}

export function Check({
  label,
  checked,
  onChange,
}: {
  label: string;
  checked: boolean;
  onChange(checked: boolean): void;
}) {
  return (
    <label class="check" title={label}>
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.currentTarget.checked)} />
      <span>{label}</span>
    </label>
  );
}

interface EntryProps {
  label: string;
  value: string;
  placeholder?: string;
  /** Leaves the label to screen readers. */
  isBare?: boolean;
  type?: "number";
  onChange(value: string): void;
}

/** What is typed counts on Enter, on leaving the field, or on a click of any button. */
export function Entry({ label, value, placeholder, isBare, type, onChange }: EntryProps) {
  const [text, typeText] = useTyping(value, onChange);
  return (
    <label class="field">
      <span class={isBare ? "unseen" : undefined}>{label}</span>
      <input
        {...(type ? { type, step: "any" } : { type: "text" })}
        value={text}
        placeholder={placeholder}
        autocomplete="off"
        spellcheck={false}
        onInput={(event) => typeText(event.currentTarget.value)}
        onChange={finishTyping}
        onBlur={finishTyping}
      />
    </label>
  );
}

interface NumberProps {
  label: string;
  value: number | undefined;
  placeholder?: string;
  /** What is shown is the value times this. */
  unit?: number;
  isWhole?: boolean;
  onChange(value: number | undefined): void;
}

/** An empty field is the default. */
export function NumberEntry({ value, unit = 1, isWhole, onChange, ...rest }: NumberProps) {
  const tidy = (number: number) => Number(number.toPrecision(12));
  const parse = (text: string) =>
    isWhole ? Math.min(2 ** 32 - 1, Math.max(0, Math.round(Number(text)))) : tidy(Number(text) / unit);
  return (
    <Entry
      {...rest}
      type="number"
      value={value === undefined ? "" : String(tidy(value * unit))}
      onChange={(text) => onChange(text === "" ? undefined : parse(text))}
    />
  );
}

/** Its content is made only while it is open. */
export function Fold({
  title,
  startsOpen = false,
  children,
}: {
  title: ComponentChildren;
  startsOpen?: boolean;
  children: ComponentChildren;
}) {
  const isOpen = useSignal(startsOpen);
  return (
    <details class="fold" open={isOpen.value} onToggle={(event) => (isOpen.value = event.currentTarget.open)}>
      <summary>{title}</summary>
      {isOpen.value && <div class="stack">{children}</div>}
    </details>
  );
}

/** The first `step` of a long list, and a button for more, so that the page never lays out thousands of things at once. */
export function useFirst<T>(all: T[], step: number): [T[], ComponentChildren] {
  const shown = useSignal(step);
  const left = all.length - shown.value;
  const more = left > 0 && (
    <button type="button" class="quiet" onClick={() => (shown.value += step)}>
      {t(`Show more (${count(left)} left)`, `さらに表示（残り${count(left)}件）`)}
    </button>
  );
  return [all.slice(0, shown.value), more];
}

export function Checks({
  label,
  options,
}: {
  label: string;
  options: { label: string; checked: boolean; onChange(checked: boolean): void }[];
}) {
  const [shown, more] = useFirst(options, 150);
  return (
    <fieldset class="checks">
      <legend>{label}</legend>
      <div>
        {shown.map((option, index) => (
          <Check key={index} {...option} />
        ))}
        {more}
      </div>
    </fieldset>
  );
}

export function Scroller(props: { label: string; class?: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: only what has the focus can be scrolled by keyboard
    <section class={`scroller ${props.class ?? ""}`} tabIndex={0} aria-label={props.label}>
      {props.children}
    </section>
  );
}
