// Holds the one state. Views read it through the signals below, and effects listen to its transitions.

import { computed, signal } from "@preact/signals";
import type { Decision } from "#wasm/core.js";
import { preferredLanguage } from "../storage/language";
import type { PageEvent } from "./events";
import { initialState, previewOf, type State } from "./model";
import { transition } from "./transition";

type Listener = (after: State, before: State, event: PageEvent) => void;

const current = signal<State>(initialState(preferredLanguage()));
const listeners = new Set<Listener>();

export function getState(): State {
  return current.peek();
}

export function dispatch(event: PageEvent): void {
  const before = getState();
  const after = transition(before, event);
  if (after === before) return;
  current.value = after;
  for (const listener of listeners) listener(after, before, event);
}

export function onTransition(listener: Listener): void {
  listeners.add(listener);
}

/** Resolves with the first state that passes the test, which may be the present one. */
export function stateWhere(test: (state: State) => boolean): Promise<State> {
  return new Promise((resolve) => {
    const check = (state: State) => {
      if (!test(state)) return;
      listeners.delete(check);
      resolve(state);
    };
    listeners.add(check);
    check(getState());
  });
}

export const language = computed(() => current.value.language);
export const work = computed(() => current.value.work);
export const input = computed(() => work.value.input);
export const settings = computed(() => work.value.settings);
export const canUndo = computed(() => current.value.past.length > 0);
export const canKeep = computed(() => current.value.canKeep);
export const run = computed(() => current.value.run);
export const results = computed(() => current.value.results);
export const outline = computed(() => results.value.outline);
export const exportable = computed(() => results.value.exports);
export const preview = computed(() => previewOf(current.value));
export const hasDoubts = computed(() => preview.value?.hasDoubts ?? false);

/** Why the data cannot be read. */
export const unreadable = computed((): Decision | undefined => {
  const { reading, language } = current.value;
  return reading.is === "unreadable" ? reading.refusal[language] : undefined;
});

/** Why there is no result for the settings on screen. */
export const failure = computed((): Decision | undefined =>
  "failure" in run.value ? run.value.failure[language.value] : undefined,
);
