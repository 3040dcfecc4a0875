// Transitions that put other work on screen: a change, Undo, Back and a reload.

import type { Settings } from "#wasm/core.js";
import { INTERRUPTED } from "../engine/refusal";
import { type Desk, type Input, NO_ANALYSIS, NO_RESULTS, NO_WORK, type State, type Step, type Work } from "./model";
import { restart, stop } from "./run";

const MOST_UNDO_STEPS = 50;
const MOST_OTHER_ENTRIES = 20;

export function newWork(input: Input | undefined, settings: Settings = NO_ANALYSIS): Work {
  return { ...NO_WORK, input, settings };
}

/** Results of other data or of the other analysis would mislead even when dimmed, so they go at once. */
function show(state: State, work: Work): State {
  if (work.input !== state.work.input) {
    return restart({ ...state, work, reading: { is: "unknown" }, results: NO_RESULTS, finished: undefined });
  }
  const results = work.settings.analysis === state.work.settings.analysis ? state.results : NO_RESULTS;
  return restart({ ...state, work: { ...work, toggled: state.work.toggled }, results });
}

/** Shows the work, as a step that Undo can take back. */
export function advance(state: State, work: Work): State {
  return show({ ...state, past: [...state.past, state.work].slice(-MOST_UNDO_STEPS), future: [] }, work);
}

export function undo(state: State): State {
  const work = state.past.at(-1);
  return work ? show({ ...state, past: state.past.slice(0, -1), future: [...state.future, state.work] }, work) : state;
}

export function redo(state: State): State {
  const work = state.future.at(-1);
  return work ? show({ ...state, past: [...state.past, state.work], future: state.future.slice(0, -1) }, work) : state;
}

/** The user may have gone on while the file was written, so only the work that the file holds counts as saved. */
export function markSaved(state: State, saved: Work): State {
  const mark = (work: Work): Work => {
    const isSame = work.input === saved.input && JSON.stringify(work.settings) === JSON.stringify(saved.settings);
    return isSame ? { ...work, isUnsaved: false } : work;
  };
  const otherEntries = Object.fromEntries(
    Object.entries(state.otherEntries).map(([entry, work]) => [entry, mark(work)]),
  );
  return { ...state, work: mark(state.work), past: state.past.map(mark), future: state.future.map(mark), otherEntries };
}

/** Each entry of the browser's history has its own work. An entry with neither work nor a link keeps the screen. */
export function navigate(state: State, entry: string, link: Input | undefined): State {
  if (entry === state.entry) return state;
  const work = state.otherEntries[entry] ?? (link && newWork(link));
  if (work === undefined) return { ...state, entry };
  if (state.entry === undefined && state.work.input === undefined) return show({ ...state, entry }, work);
  const others = Object.entries(state.otherEntries).filter(([other]) => other !== entry);
  if (state.entry !== undefined) others.push([state.entry, state.work]);
  return advance({ ...state, entry, otherEntries: Object.fromEntries(others.slice(-MOST_OTHER_ENTRIES)) }, work);
}

export function restore(state: State, desk: Desk | undefined, diedIn: Step | undefined): State {
  if (state.run.is !== "restoring") {
    // The user was quicker than the storage. Their new data stays, and Undo leads to the old.
    return desk
      ? { ...state, ...desk, work: state.work, past: [...desk.past, desk.work, ...state.past.slice(1)] }
      : state;
  }
  const restored = restart({ ...state, ...desk });
  if (restored.work.input === undefined) return restored;
  const held = { ...restored, stopBefore: diedIn };
  return diedIn === "reading" ? stop(held, INTERRUPTED) : held;
}
