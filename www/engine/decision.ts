import type { Decision } from "#wasm/core.js";

/** Whether something thrown is a worded refusal from the engine, and not a crash. */
export function isDecision(error: unknown): error is Decision {
  return typeof error === "object" && error !== null && "choices" in error;
}
