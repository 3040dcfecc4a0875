// A desk as JSON, with the inputs' contents apart from it, so that a change of settings never rewrites a large file.

import { asInBox } from "../state/input";
import { type Desk, type Input, NO_WORK, type Work } from "../state/model";

/** The inputs of older Undo steps are kept up to this size in all, since a reload has to decrypt them. */
const MOST_OLDER_BYTES = 50e6;
/** The present input and the one before it are kept whatever their size. */
const ALWAYS_KEPT = 2;

type Described = Omit<Input, "content" | "text">;
type PackedWork = Omit<Work, "input"> & { inputId: string | undefined };

export interface PackedDesk {
  inputs: Described[];
  work: PackedWork;
  past: PackedWork[];
  entry: string | undefined;
  otherEntries: [string, PackedWork][];
}

/** The latest first. */
export function inputsToKeep({ work, past, otherEntries }: Desk): Input[] {
  const all = [work, ...past.toReversed(), ...Object.values(otherEntries)].flatMap(({ input }) => input ?? []);
  const inputs = [...new Set(all)];
  const kept = inputs.slice(0, ALWAYS_KEPT);
  let room = MOST_OLDER_BYTES;
  for (const input of inputs.slice(ALWAYS_KEPT)) {
    if (input.content.size > room) continue;
    kept.push(input);
    room -= input.content.size;
  }
  return kept;
}

export function pack(desk: Desk): PackedDesk {
  const packWork = ({ input, ...rest }: Work): PackedWork => ({ ...rest, inputId: input?.id });
  return {
    inputs: inputsToKeep(desk).map(({ id, kind, name }) => ({ id, kind, name })),
    work: packWork(desk.work),
    past: desk.past.map(packWork),
    entry: desk.entry,
    otherEntries: Object.entries(desk.otherEntries).map(([entry, work]) => [entry, packWork(work)]),
  };
}

/** Work whose input is not in storage is left out. `isWhole` is false if that was the work on screen. */
export async function unpack(
  packed: PackedDesk,
  contentOf: (id: string) => Promise<Blob | undefined>,
): Promise<{ desk: Desk; isWhole: boolean }> {
  const inputs = new Map<string, Input>();
  for (const described of packed.inputs) {
    const content = await contentOf(described.id);
    if (content === undefined) continue;
    const hasText = described.kind === "box" || described.kind === "link";
    inputs.set(described.id, { ...described, content, text: hasText ? asInBox(await content.text()) : undefined });
  }
  const unpackWork = ({ inputId, ...rest }: PackedWork): Work[] => {
    if (inputId === undefined) return [{ ...rest, input: undefined }];
    return inputs.has(inputId) ? [{ ...rest, input: inputs.get(inputId) }] : [];
  };
  const steps = [...packed.past, packed.work].flatMap(unpackWork);
  const others = packed.otherEntries.flatMap(([entry, work]) =>
    unpackWork(work).map((found) => [entry, found] as const),
  );
  const isWhole = unpackWork(packed.work).length > 0;
  const desk: Desk = {
    work: steps.at(-1) ?? NO_WORK,
    past: steps.slice(0, -1),
    // Without its entry, a link in the address is opened afresh.
    entry: isWhole ? packed.entry : undefined,
    otherEntries: Object.fromEntries(others),
  };
  return { desk, isWhole };
}
