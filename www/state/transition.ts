// The state machine: a pure function from a state and an event to the next state.

import { CRASHED } from "../engine/refusal";
import { consistent } from "./consistent";
import { advance, markSaved, navigate, newWork, redo, restore, undo } from "./desk";
import type { PageEvent } from "./events";
import { initialState, previewOf, type State } from "./model";
import { advanceJob, cancel, refuse, restart, stop, switchLanguage, takeReply } from "./run";

export function transition(state: State, event: PageEvent): State {
  const { work, run, revision } = state;
  switch (event.type) {
    case "replaced":
      return advance(state, { ...newWork(event.input, event.settings), isUnsaved: event.isUnsaved });
    case "edited": {
      // The old results stay, dimmed, so that the page does not jump while the user types.
      const edited = advance(state, { ...work, input: event.input, stage: "changed", isUnsaved: true });
      return restart({ ...edited, reading: state.reading, results: state.results });
    }
    case "changed": {
      const settings = consistent(work.settings, event.changes, previewOf(state));
      return advance(state, { ...work, settings, stage: "changed", isUnsaved: true });
    }
    case "undone":
      return undo(state);
    case "redone":
      return redo(state);
    case "toggled":
      return { ...state, work: { ...work, toggled: { ...work.toggled, [event.id]: event.isOpen } } };
    case "languageChosen":
      return switchLanguage(state, event.language);
    case "cancelled":
      return cancel(state);
    case "retried":
      return restart(state);
    case "saved":
      return markSaved(state, event.work);
    case "erased":
      return { ...initialState(state.language), entry: state.entry, canKeep: state.canKeep, revision: revision + 1 };

    case "restoring":
      return { ...state, run: { is: "restoring" } };
    case "restored":
      return restore(state, event.desk, event.diedIn);
    case "storageTried":
      return event.canKeep === state.canKeep ? state : { ...state, canKeep: event.canKeep };
    case "navigated":
      return navigate(state, event.entry, event.link);

    case "progressed":
      return run.is === "analysing" ? { ...state, run: { ...run, done: event.done } } : state;
    case "jobAdvanced":
      return advanceJob(state, event.job, event.hasNews);
    case "crashed":
      return stop(state, CRASHED);
    case "replied":
      return event.revision === revision ? takeReply(state, event.reply) : state;
    case "refused":
      return event.revision === revision ? refuse(state, event.refusal) : state;
  }
}
