import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { COMMAND, command, fixturePath, RATINGS, run, scratchFile, TABLES } from "./support.js";

const housetasks = fixturePath("reference/tables/housetasks.csv");
const mixturePath = (name) => fixturePath(`reference/mixtures/${name}.csv`);

test("gaps match the exact posterior, and the article's with separate margins", () => {
  for (const [margins, expected] of [
    ["joint", TABLES.housetasks.coherent_diff.exact],
    ["separate", TABLES.housetasks.separate_diff_exact],
  ]) {
    const result = run(housetasks, { analysis: "crosstab", margins });
    assert.deepEqual([result.counts, result.associated, result.classical.df], [TABLES.housetasks.counts, true, 36]);
    assert.ok(Math.abs(result.logBayesFactor - TABLES.housetasks.log_bf10.a1.jointMulti) < 1e-8);
    for (const [index, { gap }] of result.cells.flat().entries()) {
      const [mean, sd] = [expected.mean.flat()[index], expected.sd.flat()[index]];
      assert.ok(Math.abs(gap.mean - mean) < 0.07 * sd && Math.abs(gap.sd - sd) < 0.06 * sd, `${margins} cell ${index}`);
    }
  }
});

test("default settings reach the published log-likelihoods", () => {
  const cases = [
    ["carcinoma", {}, 3, "-293.705"],
    ["gss82", {}, 3, "-2754.545"],
    ["election", { categorical: RATINGS }, 3, "-21311.536"],
    ["faithful", { numeric: ["waiting"] }, 2, "-1034.002"],
  ];
  for (const [name, items, classes, expected] of cases) {
    const { fits } = run(mixturePath(name), { analysis: "classes", ...items });
    assert.equal(fits.find((fit) => fit.classes === classes).logLikelihood.toFixed(3), expected, name);
  }
});

test("every fit gets the comparison, the covariates and the bootstrap", () => {
  const settings = {
    analysis: "classes",
    categorical: RATINGS,
    classes: [1, 2],
    compare: "PARTY",
    predictors: ["AGE"],
    bootstrap: 9,
    detail: true,
  };
  const { fits, notices, recommended } = run(mixturePath("election"), settings);
  assert.deepEqual([recommended, fits[0].comparison, fits[0].entropy], [1, null, null]);
  const { comparison, thirdStep, bootstrap, estimates } = fits[1];
  assert.deepEqual(
    [comparison.rows, comparison.associated, comparison.classical, comparison.logBayesFactor],
    [["1", "2"], true, null, null],
  );
  assert.deepEqual([thirdStep[1].covariate, bootstrap.ratio.p, estimates.probabilities.length], ["AGE", 0.1, 12]);
  assert.match(notices.find(({ code }) => code === "rowsLackColumn").message, /25 cases/);
});

test("a file that fails gets an error line, and the others still run", () => {
  const files = [
    scratchFile("empty.csv", ""),
    "no-such-file.csv",
    fixturePath("inputs/c21_negative_count.csv"),
    fixturePath("inputs/c24_report_with_cover.xlsx"),
    fixturePath("inputs/c08_goukei_cp932.csv"),
  ];
  const { stdout, stderr, status } = command("run", ...files, "--settings", '{"analysis":"describe"}');
  const lines = stdout.trim().split("\n").map(JSON.parse);
  assert.deepEqual(
    lines.map((line) => line.error?.code ?? line.rows[0]),
    ["emptyInput", "cannotOpenFile", "negativeCount", "本店", "①営業"],
  );
  assert.equal(status, 1);
  assert.match(stderr, /Hillside/);
});

test("a wrong setting is named", () => {
  for (const [wrong, named] of [
    [{ sead: 1 }, /sead/],
    [{ fixed: "diagonal" }, /fixed/],
    [{ draws: 2e6 }, /draws/],
    [{ level: 90 }, /level/],
  ]) {
    assert.match(run(housetasks, { analysis: "crosstab", ...wrong }).error.message, named);
  }
  assert.equal(run(housetasks, {}).error.code, "analysisMissing");
  assert.equal(command("walk").status, 2);
});

test("a project runs, and so do its settings on new data", () => {
  const project = scratchFile(
    "p.latentable",
    command("export", "project", housetasks, "--settings", '{"analysis":"crosstab","fixed":"rows"}').stdout,
  );
  const firstCell = (...args) => JSON.parse(command("run", ...args).stdout).cells[0][0].probability.mean.toFixed(2);
  assert.equal(firstCell(project), "0.87");
  assert.equal(firstCell(project, "--settings", '{"fixed":"total"}'), "0.09");
  assert.equal(firstCell(fixturePath("reference/tables/haireye.csv"), "--settings", `@${project}`), "0.62");
});

test("with no arguments it serves the page, and nothing else", async () => {
  const server = spawn(process.execPath, [COMMAND, "--port", "0"]);
  try {
    const [address] = String(await once(server.stdout, "data")).match(/http:\S+/);
    assert.match(await (await fetch(address)).text(), /Content-Security-Policy/);
    assert.equal((await fetch(`${address}..%2Fpackage.json`)).status, 404);
  } finally {
    server.kill();
  }
});

test("wasm reads numbers of every length as JavaScript does, under either decimal mark", () => {
  const lengths = Array.from({ length: 17 }, (_, index) => index + 1);
  const cell = (row, decimals) => ((Math.sin(row * decimals) + 0.5) * 10 ** (row % 4)).toFixed(decimals);
  const rows = Array.from({ length: 2000 }, (_, row) => lengths.map((decimals) => cell(row, decimals)));
  const text = [lengths.map((decimals) => `x${decimals}`), ...rows].map((row) => row.join(";")).join("\n");
  for (const mark of ".,") {
    const { variables } = run(scratchFile("numbers.csv", text.replaceAll(".", mark)), { analysis: "describe" });
    for (const column of lengths.keys()) {
      const mean = rows.reduce((sum, row) => sum + Number(row[column]), 0) / rows.length;
      assert.ok(Math.abs(variables[column].mean - mean) < 1e-11, `${column + 1} decimals after ${mark}`);
    }
  }
});

test("a terminal gets a line of progress, which is cleared, and a pipe gets none", () => {
  // Each reading of this clock is a tenth of a second later, so that the job seems slow on any machine.
  const slowClock = "let time = 0; performance.now = () => (time += 100);";
  const errors = (setUp) => {
    const args = ["run", fixturePath("reference/mixtures/gss82.csv"), "--settings", '{"analysis":"classes"}'];
    const preload = `data:text/javascript,${slowClock}${setUp}`;
    return spawnSync(process.execPath, ["--import", preload, COMMAND, ...args], { encoding: "utf8" }).stderr;
  };
  const lines = errors("process.stderr.isTTY = true;").split("\r\x1b[K");
  const percents = lines.slice(1, -1).map((line) => Number(line.match(/^Fitting models… (\d+)%$/)[1]));
  assert.ok(percents.length > 3 && percents.every((percent, index) => percent >= (percents[index - 1] ?? 0)));
  assert.deepEqual([lines.at(-1), errors("")], ["", ""]);
});
