#!/usr/bin/env node
// The command: a thin entry over the page's own wasm module.

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { exportKinds } from "#wasm/core.js";
import { version } from "../package.json";
import { describeFailure, Runner } from "./runner";
import { serve } from "./serve";

const USAGE = `Usage:
  latentable [--port N]                              serve the page on localhost
  latentable run FILE... --settings JSON             print one line of JSON a file
  latentable export KIND FILE --settings JSON        print a report, script, rows, draws or project

  --settings JSON    the settings, or @path to a JSON or project file; a project brings its own
  --language en|ja   the language of messages and exports
`;

function refuse(problem: string): never {
  process.stderr.write(`${problem}\n\n${USAGE}`);
  process.exit(2);
}

function parse() {
  const text = { type: "string" } as const;
  const flag = { type: "boolean" } as const;
  try {
    return parseArgs({
      allowPositionals: true,
      options: { settings: text, language: text, port: text, help: { ...flag, short: "h" }, version: flag },
    });
  } catch (error) {
    refuse(describeFailure(error).message);
  }
}

const { values, positionals } = parse();
const [verb, ...operands] = positionals;
const language = values.language ?? "en";
if (language !== "en" && language !== "ja") {
  refuse("--language is en or ja.");
}

/** Prints what `action` gives for a file, or its failure. */
function attempt(file: string, action: (runner: Runner) => string | Uint8Array, runner: Runner): void {
  try {
    const { settings } = values;
    runner.open(file, settings?.startsWith("@") ? readFileSync(settings.slice(1)) : settings);
    process.stdout.write(action(runner));
  } catch (thrown) {
    const error = describeFailure(thrown);
    if (verb === "run") {
      process.stdout.write(`${JSON.stringify({ error })}\n`);
    }
    process.stderr.write(`${file}: ${error.message}\n`);
    process.exitCode = 1;
    runner.recoverFrom(thrown);
  }
}

// A reader such as `head` may close the pipe early.
process.stdout.on("error", () => process.exit());

if (values.help) {
  process.stdout.write(USAGE);
} else if (values.version) {
  console.log(version);
} else if (verb === undefined) {
  const port = values.port === undefined ? undefined : Number(values.port);
  if (port !== undefined && !(Number.isInteger(port) && port >= 0 && port < 65536)) {
    refuse("--port is a number from 0 to 65535.");
  }
  serve(port);
} else if (verb === "run" && operands.length > 0) {
  const runner = new Runner(language);
  for (const file of operands) {
    attempt(file, (opened) => `${opened.run()}\n`, runner);
  }
} else if (verb === "export" && operands[1] !== undefined && operands.length === 2) {
  const [runner, file] = [new Runner(language), operands[1]];
  const kind = exportKinds().find((kind) => kind === operands[0]) ?? refuse(`“${operands[0]}” is no kind of export.`);
  const exportWithDoubts = (opened: Runner) => {
    const bytes = opened.export(kind, basename(file));
    for (const { message } of opened.doubts()) process.stderr.write(`${file}: ${message}\n`);
    return bytes;
  };
  attempt(file, exportWithDoubts, runner);
} else {
  refuse(verb === "run" ? "Name at least one file." : `“${positionals.join(" ")}” is not a command.`);
}
