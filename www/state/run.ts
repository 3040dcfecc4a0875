// Transitions of a run: opening → reading → analysing → fitting → writing → done, or stopped on the way.

import type { JobState, Language, Preview, Refusal, Settings } from "#wasm/core.js";
import { CANCELLED, CRASHED, INTERRUPTED } from "../engine/refusal";
import type { Reply } from "./events";
import { isFindingAnswer, isOpen, isUnderWay, NO_RESULTS, type Results, type State } from "./model";
import { nextRequest } from "./requests";

/** Smaller steps of a progress bar are not worth drawing. */
const VISIBLE_PROGRESS = 0.01;

/** The settings that leave the fit on view, and so its finished bootstrap, as it is. */
const VIEW_ONLY: (keyof Settings)[] = [
  "bootstrap",
  "compare",
  "namedFits",
  "namedMarks",
  "names",
  "plotted",
  "predictors",
  "profile",
  "reference",
  "step",
];

function allStale(results: Results): Results {
  return { ...results, fresh: [], latest: NO_RESULTS.latest };
}

export function restart(state: State): State {
  return {
    ...state,
    run: { is: state.work.input ? "opening" : "idle" },
    revision: state.revision + 1,
    stopBefore: undefined,
    results: allStale(state.results),
  };
}

export function stop(state: State, failure: Refusal, hasDocument = false): State {
  return { ...state, run: { is: "stopped", failure, hasDocument }, revision: state.revision + 1 };
}

export function refuse(state: State, refusal: Refusal): State {
  const isReading = state.run.is === "opening" || state.run.is === "reading";
  if (!isReading || refusal === CRASHED) return stop(state, refusal);
  return { ...state, run: { is: "idle" }, reading: { is: "unreadable", refusal }, results: NO_RESULTS };
}

/** A bootstrap or a comparison is taken out of the settings, and the rest stands. Anything else stops the run. */
export function cancel(state: State): State {
  const { run, work } = state;
  if (!isUnderWay(run)) return state;
  if (run.is !== "fitting") return stop(state, CANCELLED);
  // The models that are finished can still be shown. Half a table cannot.
  if (isFindingAnswer(run)) return stop(state, CANCELLED, run.job.phase === "search");
  const changes: Settings =
    run.job.phase === "compare"
      ? { compare: [work.settings.compare ?? []].flat().filter((column) => column !== run.job.subject.column) }
      : { bootstrap: finishedReplicates(state) };
  return restart({ ...state, work: { ...work, settings: { ...work.settings, ...changes } } });
}

/** The size of the bootstrap that the engine already has for the fit on view. */
function finishedReplicates({ finished = {}, work: { settings } }: State): number | undefined {
  const keys = Object.keys({ ...finished, ...settings }) as (keyof Settings)[];
  const isSameFit = keys.every(
    (key) => VIEW_ONLY.includes(key) || JSON.stringify(finished[key]) === JSON.stringify(settings[key]),
  );
  return isSameFit && finished.bootstrap !== settings.bootstrap ? finished.bootstrap : undefined;
}

/** Fetches the same results in other words. Those that the engine no longer has cannot be reworded, and go. */
export function switchLanguage(state: State, language: Language): State {
  const { run } = state;
  const switched: State = { ...state, language, results: allStale(state.results) };
  if (run.is === "done") return { ...switched, run: { is: "writing" } };
  if (run.is !== "stopped") return switched;
  return run.hasDocument
    ? { ...switched, run: { is: "rewording", failure: run.failure } }
    : { ...switched, results: NO_RESULTS };
}

export function advanceJob(state: State, job: JobState | undefined, hasNews: boolean): State {
  const { run, results, work } = state;
  if (run.is !== "fitting") return state;
  if (!hasNews && job?.number === run.job.number) {
    return Math.abs(job.done - run.job.done) < VISIBLE_PROGRESS ? state : { ...state, run: { is: "fitting", job } };
  }
  // Open sections are fetched again without being dimmed. Closed ones are stale until they are opened.
  const open = results.outline.filter((heading) => isOpen(work, heading)).map(({ id }) => id);
  const fresh = results.fresh.filter((id) => open.includes(id));
  return withJob({ ...state, results: { ...allStale(results), fresh } }, job);
}

function withJob(state: State, job: JobState | undefined): State {
  if (job) return { ...state, run: { is: "fitting", job } };
  return { ...state, run: { is: "writing" }, finished: state.work.settings };
}

export function takeReply(state: State, reply: Reply): State {
  const { work, results, run } = state;
  switch (reply.to) {
    case "open": {
      if (work.stage !== "new") return { ...state, run: { is: "reading" } };
      const settings = reply.projectSettings ?? work.settings;
      return { ...state, run: { is: "reading" }, work: { ...work, settings, stage: "asOpened" } };
    }
    case "read":
      return afterReading({ ...state, reading: { is: "read", preview: reply.preview } }, reply.preview.en);
    case "analyse":
      return withJob(state, reply.job);
    case "outline": {
      const { language, outline } = reply;
      if (language !== state.language) return state;
      // While the answer is worked out again the old sections stay, dimmed, so that the page does not jump.
      const wasComplete = results.outline.some(({ id }) => id === "methods");
      const keepsOld = isFindingAnswer(run) && results.language === language && wasComplete;
      const shown = keepsOld ? {} : { outline, language, exports: reply.exports };
      return afterFetching({ ...state, results: { ...results, ...shown, latest: { ...results.latest, outline } } });
    }
    case "section": {
      const { language, id, blocks } = reply;
      if (language !== state.language) return state;
      const sections = { ...results.sections, [id]: blocks };
      const fresh = [...new Set([...results.fresh, id])];
      const latest = { ...results.latest, fetched: [...results.latest.fetched, id] };
      return afterFetching({ ...state, results: { ...results, sections, fresh, latest } });
    }
  }
}

function afterReading(state: State, preview: Preview): State {
  const { work } = state;
  const analysis = preview.onlyAnalysis;
  // The run stays at `reading`, since the engine has yet to get this setting.
  if (analysis && analysis !== work.settings.analysis) {
    return { ...state, work: { ...work, settings: { ...work.settings, analysis } }, results: NO_RESULTS };
  }
  if (preview.hasDoubts || work.settings.analysis === "describe") {
    return { ...state, run: { is: "idle" }, results: NO_RESULTS };
  }
  return state.stopBefore === "analysis" ? stop(state, INTERRUPTED) : { ...state, run: { is: "analysing" } };
}

function afterFetching(state: State): State {
  const { run } = state;
  if (nextRequest(state)) return state;
  if (run.is === "writing") return { ...state, run: { is: "done" } };
  return run.is === "rewording" ? stop(state, run.failure, true) : state;
}
