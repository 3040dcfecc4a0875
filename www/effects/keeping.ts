// Keeps the desk in the browser's storage, and brings it back after a reload, Back or a crash.

import { say } from "../save";
import { type Desk, hasUnsavedWork, isUnderWay, type State, type Step } from "../state/model";
import { nextRequest } from "../state/requests";
import { dispatch, getState, onTransition } from "../state/store";
import { noteStep, stepAtDeath } from "../storage/last-step";
import { Vault } from "../storage/vault";
import { t } from "../text";
import { finishTyping } from "../views/typing";

function isSameDesk(one: Desk, other: Desk): boolean {
  return one.work === other.work && one.past === other.past && one.entry === other.entry;
}

/** The step that would be to blame if the tab died now. */
function riskyStep(state: State): Step | undefined {
  const { run } = state;
  if (run.is === "opening" || run.is === "reading") return "reading";
  return isUnderWay(run) || nextRequest(state) ? "analysis" : state.stopBefore;
}

async function restore(vault: Vault): Promise<void> {
  const diedIn = stepAtDeath();
  dispatch({ type: "restoring" });
  const found = await vault.load().catch(() => undefined);
  dispatch({ type: "restored", desk: found?.desk, diedIn });
  if (!found?.isWhole) {
    say(t("The latest work in this tab could not be restored.", "このタブの直前の作業を復元できませんでした。"));
  }
}

/** Resolves once any earlier work is back on screen. */
export async function keepWork(): Promise<void> {
  const vault = Vault.open();
  addEventListener("beforeunload", (event) => {
    finishTyping();
    if (hasUnsavedWork(getState()) && !vault?.isOutdated) event.preventDefault();
  });
  if (vault === undefined) return dispatch({ type: "storageTried", canKeep: false });
  if (vault.hasEarlierDesk) await restore(vault);

  const report = (attempt: Promise<void>) =>
    attempt.then(
      () => dispatch({ type: "storageTried", canKeep: true }),
      () => dispatch({ type: "storageTried", canKeep: false }),
    );
  noteStep(riskyStep(getState()));
  onTransition((after, before, event) => {
    if (riskyStep(after) !== riskyStep(before)) noteStep(riskyStep(after));
    if (event.type === "erased") void report(vault.erase());
    else if (!isSameDesk(after, before)) void report(vault.keep(after));
  });
  // A hidden tab may be discarded without warning, and one that was idle for days has to renew its records.
  document.addEventListener("visibilitychange", () => {
    finishTyping();
    void report(vault.keep(getState()));
  });
  addEventListener("pagehide", () => noteStep(getState().stopBefore));
  addEventListener("pageshow", () => vault.isOutdated && location.reload());
  void report(vault.keep(getState()));
}
