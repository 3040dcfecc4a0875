// Runs the exported R scripts, and sets what they print against the command's own results.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { command, fixturePath, mixture, RATINGS, run, scratchFile } from "./support.js";

const RSCRIPT = process.env.RSCRIPT || "Rscript";
const mixturePath = (name) => fixturePath(`reference/mixtures/${name}.csv`);

/** Options that skip a test where R lacks the package. An R that is named in RSCRIPT has to work. */
function needs(name) {
  const isThere = process.env.RSCRIPT || spawnSync(RSCRIPT, ["-e", `library(${name})`]).status === 0;
  return { skip: !isThere && `needs Rscript on PATH, or in RSCRIPT, with the R package ${name}` };
}

const [BASE, POLCA, MCLUST] = ["base", "poLCA", "mclust"].map(needs);

function runScript(file, settings, language = "en") {
  const script = command("export", "script", file, "--settings", JSON.stringify(settings), "--language", language);
  assert.equal(script.status, 0, script.stderr);
  const env = { ...process.env, LC_ALL: process.platform === "linux" ? "C.UTF-8" : "en_US.UTF-8" };
  const r = spawnSync(RSCRIPT, ["--vanilla", scratchFile("script.R", script.stdout)], { encoding: "utf8", env });
  assert.equal(r.status, 0, r.error?.message ?? r.stderr);
  return { script: script.stdout, printed: r.stdout };
}

/** The numbers in the first row that starts with `label`, after `heading`. */
function row(printed, heading, label) {
  assert.ok(printed.includes(heading), `no ${heading} in\n${printed}`);
  const lines = printed.slice(printed.indexOf(heading)).split("\n").slice(1);
  const line = lines.map((text) => text.trim()).find((text) => text.startsWith(`${label} `));
  assert.ok(line, `no ${label} after ${heading} in\n${printed}`);
  return line.slice(label.length).trim().split(/\s+/).map(Number);
}

function assertNear(got, wanted, tolerance, what) {
  const isNear = got.length === wanted.length && got.every((value, at) => Math.abs(value - wanted[at]) <= tolerance);
  assert.ok(isNear, `${what}: R has ${got}, and Latentable ${wanted}`);
}

const values = (estimates) => estimates.map(({ value }) => value);

function assertSameGaps(printed, { rows, cells }) {
  for (const [heading, key] of Object.entries({ $gap: "mean", $lower: "lower", $upper: "upper" })) {
    for (const [i, label] of rows.entries()) {
      // Each side has 20,000 draws, so an interval's end differs by about 0.02 sd.
      const sd = Math.max(...cells[i].map(({ gap }) => gap.sd));
      const wanted = cells[i].map(({ gap }) => gap[key]);
      assertNear(row(printed, heading, label), wanted, 0.1 * sd, `${heading} ${label}`);
    }
  }
}

const TABLE = { analysis: "crosstab", draws: 20000 };
const COUNTS = ",Tea,Coffee,Juice\nMorning,40,95,12\nNoon,22,30,25\nEvening,61,14,9";
const DESIGNS = [
  ...["total", "rows", "columns", "both", "none"].map((fixed) => ({ fixed })),
  { margins: "separate", prior: 2 },
  { prior: ",Tea,Coffee,Juice\nMorning,90,5,5\nNoon,5,50,5\nEvening,5,5,70" },
];

for (const design of DESIGNS) {
  test(`base R gives the table's test and gaps with ${JSON.stringify(design)}`, BASE, () => {
    const [file, settings] = [scratchFile("table.csv", COUNTS), { ...TABLE, ...design }];
    const [{ printed }, result] = [runScript(file, settings), run(file, settings)];
    assertNear([Number(printed.match(/X-squared = ([\d.]+)/)[1])], [result.classical.chiSquare], 0.001, "X-squared");
    assert.match(printed, /Tea +Coffee +Juice/);
    assertSameGaps(printed, result);
  });
}

test("base R gives a weighted table's gaps, and is told that its test is uncorrected", BASE, () => {
  const line = (i) => [i % 3 ? "Town" : "Village", i % 7 < 2 + (i % 3) ? "Bus" : "Car", i % 5 ? 0.5 : 3.25];
  const file = scratchFile("rows.csv", ["place,way,w", ...Array.from({ length: 400 }, (_, i) => line(i))].join("\n"));
  for (const design of [{ fixed: "total" }, { fixed: "rows" }, { margins: "separate" }]) {
    const settings = { ...TABLE, rows: "place", columns: "way", weight: "w", ...design };
    const [{ script, printed }, result] = [runScript(file, settings), run(file, settings)];
    const { pearson, f } = result.classical.raoScott;
    assertNear([Number(printed.match(/X-squared = ([\d.]+)/)[1])], [pearson], 0.001, "X-squared");
    assert.match(
      script.replaceAll("\n# ", " "),
      new RegExp(`do not report its p-value.*Rao-Scott.* = ${f.toFixed(3)}`),
    );
    assertSameGaps(printed, result);
  }
});

test("labels that look like R, or are Japanese, are printed as they are", BASE, () => {
  const file = scratchFile("table.csv", ',"""); q(status = 1); (""",賛成\n#朝,6,14\n`夜`,14,6');
  const { printed } = runScript(file, { analysis: "crosstab" }, "ja");
  assert.match(printed, /"\); q\(status = 1\); \(" +賛成/);
  assert.deepEqual(row(printed, "賛成", "`夜`"), [14, 6]);
});

/** Runs the script of one model, and checks its log-likelihood and the classes' names, order and sizes. */
function sameFit(file, options, names) {
  const key = [names.length, ...(options.covariance ?? [])].join(" ");
  const settings = { analysis: "classes", classes: [names.length], names: { [key]: names }, detail: true, ...options };
  const [{ printed }, result] = [runScript(file, settings), run(file, settings)];
  const [fit] = result.fits;
  assertNear([Number(printed.match(/log-likelihood: (\S+)/)[1])], [fit.logLikelihood], 0.002, "log-likelihood");
  const shares = names.flatMap((name) => row(printed, "share", name));
  assertNear(shares, fit.shares, 0.001, "shares");
  const places = names.map((name) => printed.indexOf(name));
  assert.ok(places.every((place, at) => at === 0 || places[at - 1] < place));
  return { printed, result, fit };
}

test("poLCA gives the classes, under their names and with the answers' labels", POLCA, () => {
  for (const names of [["Ideal", "Believer", 'The "sceptic"'], ["Everyone"]]) {
    const { printed, result, fit } = sameFit(mixturePath("gss82"), {}, names);
    assert.match(printed, new RegExp(`\\$PURPOSE\\s+${result.levels[0].join(" +")}`));
    for (const [item, byClass] of fit.estimates.probabilities.entries()) {
      for (const [at, name] of names.entries()) {
        assertNear(row(printed, `$${result.items[item]}`, name), values(byClass[at]), 0.002, name);
      }
    }
  }
});

test("poLCA gives the covariates' coefficients in their own units, against the chosen class", POLCA, () => {
  const [header, ...lines] = mixture("cheating").trim().split("\n");
  const more = (line, i) => `${line},${30000 + ((i * 7919) % 40000)},${["east", "north", "west"][i % 3]}`;
  const file = scratchFile("rows.csv", [`${header},income,region`, ...lines.map(more)].join("\n"));
  const [categorical, names] = [header.split(",").slice(0, 4), ["Honest", "Cheats"]];
  for (const reference of [1, 2]) {
    const { printed, fit } = sameFit(file, { categorical, covariates: ["income", "region"], reference }, names);
    assert.equal(fit.coefficients.length, 4);
    for (const { covariate, level, logOdds } of fit.coefficients) {
      const label = level ? `${covariate}: ${level} against east` : (covariate ?? "(Intercept)");
      const got = row(printed, `Log odds against ${names[reference - 1]}`, label);
      assertNear(got, [logOdds.value], 0.005 * logOdds.se, label);
    }
  }
});

test("base R gives the classes of ratings, with styles, a nominal item and a covariate", BASE, () => {
  const ratings = { categorical: RATINGS.slice(0, 7), ratings: true };
  const cases = [
    [{ ...ratings, styles: 1 }, ["Everyone"]],
    [{ ...ratings, styles: 3, families: { [RATINGS[4]]: "nominal" }, covariates: ["AGE"] }, ["Cool", "Warm"]],
  ];
  for (const [options, names] of cases) {
    const { printed, result, fit } = sameFit(mixturePath("election"), options, names);
    for (const [item, byClass] of fit.estimates.probabilities.entries()) {
      for (const [at, name] of names.entries()) {
        assertNear(row(printed, `$${result.items[item]}`, name), values(byClass[at]), 0.002, name);
      }
    }
    for (const { covariate, logOdds } of fit.coefficients ?? []) {
      assertNear(row(printed, "Log odds against", covariate ?? "(Intercept)"), [logOdds.value], 0.01 * logOdds.se);
    }
  }
});

test("mclust gives the classes' means and sds, under their names", MCLUST, () => {
  const cases = [
    ...["EII", "VII", "EEI", "VVI", "EEE", "VVV"].map((model) => [["eruptions", "waiting"], model, ["Long", "Short"]]),
    [["waiting"], "EEI", ["Long", "Short"]],
    [["waiting"], "VVI", ["Long", "Short"]],
    [["eruptions", "waiting"], "VVV", ["Everyone"]],
  ];
  for (const [numeric, covariance, names] of cases) {
    const { printed, fit } = sameFit(mixturePath("faithful"), { numeric, covariance: [covariance] }, names);
    for (const [item, name] of numeric.entries()) {
      assertNear(row(printed, "$mean", name), values(fit.estimates.means[item]), 0.005, `${covariance} mean`);
      const sds = values(fit.estimates.variances[item]).map(Math.sqrt);
      assertNear(row(printed, "$sd", name), sds, 0.005, `${covariance} sd`);
    }
  }
});

test("a weighted fit's script says that its figures differ, and still runs", POLCA, () => {
  const [header, ...lines] = mixture("gss82").trim().split("\n");
  const file = scratchFile(
    "rows.csv",
    [`${header},w`, ...lines.map((line, i) => `${line},${0.5 + (i % 4)}`)].join("\n"),
  );
  const { script, printed } = runScript(file, { analysis: "classes", classes: [2], weight: "w" });
  assert.match(script, /no survey weights/);
  const [unweighted] = run(mixturePath("gss82"), { analysis: "classes", classes: [2] }).fits;
  assertNear(row(printed, "share", "Class 1"), [unweighted.shares[0]], 0.001, "share");
});
