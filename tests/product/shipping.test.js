import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { root } from "../../scripts/shell.js";
import { command, scratchFile, useBrowser } from "./support.js";

const visit = useBrowser();
const read = (path) => readFileSync(join(root, path), "utf8");

test("the notices give a licence text for what ships, and credit the examples", () => {
  const notices = read("dist/NOTICES.txt");
  const users = [...notices.matchAll(/^Used by (.*):$/gm)].flatMap((match) => match[1].split(", "));
  const hasText = (name) => users.some((user) => user.startsWith(`${name} `));
  const shipped = ["nalgebra", "plotters", "calamine", "arrow-array", "preact", "comlink", "@preact/signals-core"];
  for (const name of shipped) assert.ok(hasText(name), name);
  for (const name of ["proptest", "syn", "typescript", "playwright-core"]) assert.ok(!hasText(name), name);
  assert.match(notices, /Apache License\s+Version 2\.0/);
  assert.match(notices, /Used by plotters .*\n\nMIT License\n\nCopyright \(c\) Hao Hou/);
  assert.ok(notices.includes(read("www/examples/SOURCES.md").trim()));
});

test("the offline file holds the same notices", async () => {
  const page = await visit({ url: pathToFileURL(join(root, "dist", "latentable.html")).href });
  assert.equal(await page.locator("script#notices[type='text/plain']").textContent(), read("dist/NOTICES.txt"));
});

test("the package asks for the Node versions that Vite needs", () => {
  const [own, vite] = ["package.json", "node_modules/vite/package.json"].map((path) => JSON.parse(read(path)));
  assert.equal(own.engines.node, vite.engines.node);
});

test("a checkout with core.autocrlf keeps the line ends that Biome and the fixtures need", () => {
  const folder = mkdtempSync(join(tmpdir(), "latentable-"));
  const git = (...args) => execFileSync("git", ["-c", "core.autocrlf=true", ...args], { cwd: folder, stdio: "pipe" });
  const blob = (text) => git("hash-object", "-w", "--no-filters", scratchFile("blob", text)).toString().trim();
  const files = { ".gitattributes": read(".gitattributes"), "www/a.ts": "a\nb\n", "tests/fixtures/a.csv": "a\r\nb\n" };
  git("init");
  for (const [path, text] of Object.entries(files)) {
    git("update-index", "--add", "--cacheinfo", `100644,${blob(text)},${path}`);
  }
  git("checkout-index", "--all");
  for (const [path, text] of Object.entries(files)) assert.equal(readFileSync(join(folder, path), "utf8"), text);
});

/** A4 is the narrower paper, and Letter the lower. Both are in CSS pixels, within the report's margins of 15 mm. */
const PAGE = { width: 680, height: 942 };

/** What a printed report has that is too wide or too high for the page, and its smallest text in points. */
function measurePrint({ width, height }) {
  const box = (element) => element.getBoundingClientRect();
  const all = [...document.querySelectorAll("main *")];
  const points = (element) => {
    const { a, b } = element.getScreenCTM?.() ?? { a: 1, b: 0 };
    return 0.75 * Math.hypot(a, b) * Number.parseFloat(getComputedStyle(element).fontSize);
  };
  const isCutOff = (element) =>
    box(element).right > width + 1 ||
    box(element).left < -1 ||
    (element.matches("svg") && box(element).height > height);
  const shown = all.filter((element) => element.checkVisibility() && element.textContent.trim() !== "");
  return {
    cutOff: shown.filter(isCutOff).map((element) => element.textContent.slice(0, 60)),
    smallest: shown
      .filter((element) => !element.matches("svg"))
      .reduce((least, element) => Math.min(least, points(element)), Infinity),
  };
}

test("a printed report has no text under 8 pt, and nothing is cut off", async () => {
  const counts = (rows, columns) => {
    const names = Array.from({ length: columns }, (_, j) => `Neither agree nor disagree ${j}`);
    const row = (i) => [`${"Unbroken".repeat(15)}${i}`, ...names.map((_, j) => 100 + ((i * 371 + j * j * 53) % 900))];
    const lines = [["", ...names], ...Array.from({ length: rows }, (_, i) => row(i))];
    return scratchFile("table.csv", lines.join("\n"));
  };
  const table = { analysis: "crosstab", detail: true };
  const cases = [
    [counts(5, 8), table, "en"],
    [counts(3, 20), table, "ja"],
    [counts(60, 3), table, "en"],
    [join(root, "www", "examples", "election.csv"), { analysis: "classes", classes: [5, 6], starts: 5 }, "en"],
  ];
  for (const [file, settings, language] of cases) {
    const report = command("export", "report", file, "--settings", JSON.stringify(settings), "--language", language);
    assert.match(report.stdout, /<table>/, report.stderr);
    const page = await visit({ url: pathToFileURL(scratchFile("report.html", report.stdout)).href, viewport: PAGE });
    await page.emulateMedia({ media: "print" });
    const { cutOff, smallest } = await page.evaluate(measurePrint, PAGE);
    assert.deepEqual(cutOff, []);
    assert.ok(smallest >= 8, `${smallest} pt`);
  }
});
