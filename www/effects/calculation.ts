// Connects the state machine to the engine: requests go out one at a time, and replies come back as events.

import type { Refusal } from "#wasm/core.js";
import { Engine } from "../engine/engine";
import type { Run } from "../state/model";
import { nextRequest } from "../state/requests";
import { dispatch, getState, onTransition } from "../state/store";

export const engine = new Engine(dispatch);

function isPreparing({ is }: Run): boolean {
  return is === "opening" || is === "reading" || is === "analysing";
}

export function keepResultsInStep(): void {
  let isServing = false;

  /** Changes that come while a request is out are taken together by the next one. */
  async function serveRequests(): Promise<void> {
    if (isServing) return;
    isServing = true;
    for (let request = nextRequest(getState()); request; request = nextRequest(getState())) {
      const { revision } = getState();
      await engine.answer(request).then(
        (reply) => dispatch({ type: "replied", revision, reply }),
        (refusal: Refusal) => dispatch({ type: "refused", revision, refusal }),
      );
    }
    isServing = false;
  }

  onTransition(({ run, work }, before, event) => {
    if (work.input !== before.work.input || (event.type === "cancelled" && run.is === "stopped")) {
      engine.interrupt();
    } else if (event.type === "cancelled") {
      void engine.dropJob();
    } else if (isPreparing(before.run) && !isPreparing(run)) {
      engine.follow(run.is === "fitting" ? run.job : undefined);
    }
    void serveRequests();
  });
}
