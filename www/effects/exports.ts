// What an export waits for. All but the project file need the results of the settings on screen.

import type { Remote } from "comlink";
import type { Block, ExportKind, SectionId } from "#wasm/core.js";
import { refusal } from "../engine/refusal";
import type { WorkerApi } from "../engine/worker";
import { download, say } from "../save";
import { isFindingAnswer, isUnderWay, type State } from "../state/model";
import { nextRequest } from "../state/requests";
import { dispatch, getState, stateWhere } from "../state/store";
import { t } from "../text";
import { engine } from "./calculation";

/** A shorter wait needs no explanation. */
const NOTICEABLE_MILLISECONDS = 700;

const NO_RESULT = refusal(
  "noResult",
  "The data and settings on screen have no such result to save. You can still save the project file.",
  "いまのデータと設定には、保存できるその結果がありません。プロジェクトファイルは保存できます。",
);

/** Waits for the run to end, or for `isReady`. It gives up if the user turns to other data. */
async function waitForResults(isReady: (state: State) => boolean = () => false): Promise<State> {
  const { input } = getState().work;
  const explanation = setTimeout(
    () => say(t("Waiting for the calculation to finish…", "計算が終わるのを待っています…")),
    NOTICEABLE_MILLISECONDS,
  );
  const state = await stateWhere((state) => state.work.input !== input || !isUnderWay(state.run) || isReady(state));
  clearTimeout(explanation);
  if (state.work.input !== input) throw NO_RESULT;
  return state;
}

/** Calls the engine once it has the results that an export of this kind needs. It throws a `Refusal`. */
export async function askForExport<T>(
  kind: ExportKind,
  call: (api: Remote<WorkerApi>, state: State) => Promise<T>,
): Promise<T> {
  const state = await waitForResults();
  if (state.run.is !== "done" || !state.results.exports.includes(kind)) throw NO_RESULT;
  return engine.ask((api) => call(api, state));
}

export async function saveProject(): Promise<void> {
  const { work } = getState();
  if (work.input === undefined) return;
  download(await engine.project(work.input, work.settings, work.stage === "new"), "latentable-project", "latentable");
  dispatch({ type: "saved", work });
}

/** A section's blocks, once they show the last change. If the run has stopped, they are the ones on screen. */
export async function currentBlocks(id: SectionId): Promise<Block[]> {
  const isWritten = (state: State) => state.results.fresh.includes(id) && nextRequest(state) === undefined;
  const wasFresh = getState().results.fresh.includes(id);
  // A search writes interim sections, which are not what a click on the earlier results asked for.
  const { results } = await waitForResults((state) => wasFresh || (isWritten(state) && !isFindingAnswer(state.run)));
  const blocks = results.sections[id];
  if (blocks === undefined) throw NO_RESULT;
  return blocks;
}

export type Exhibit = Extract<Block, { kind: "table" | "figure" }>;

function exhibits(blocks: Block[]): Exhibit[] {
  return blocks.flatMap((block) => {
    if (block.kind === "fold") return exhibits(block.blocks);
    return block.kind === "table" || block.kind === "figure" ? [block] : [];
  });
}

/** The table or chart that takes this one's place once its section shows the last change. */
export async function currentExhibit<T extends Exhibit>(shown: T): Promise<T> {
  const { outline, sections } = getState().results;
  const alike = (blocks: Block[] = []) => exhibits(blocks).filter((block): block is T => block.kind === shown.kind);
  const titleOf = (block: Exhibit) => (block.kind === "table" ? block.table.title : block.title);
  const id = outline.find(({ id }) => alike(sections[id]).includes(shown))?.id;
  if (id === undefined) return shown;
  const before = alike(sections[id]);
  const after = alike(await currentBlocks(id));
  const successor =
    after.length === before.length
      ? after[before.indexOf(shown)]
      : after.find((block) => titleOf(block) === titleOf(shown));
  if (successor === undefined) throw NO_RESULT;
  return successor;
}
