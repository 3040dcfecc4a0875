// The page in Chromium: its first load, its first answer, its longest pause, and what a second worker gains.

import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { findBrowser } from "../scripts/browsers.js";
import { root } from "../scripts/shell.js";
import { median, printHeader, printRow } from "./measure.js";
import { workloads } from "./peers.js";
import { counts, survey } from "./tables.js";

/** @typedef {import("playwright-core").Page} Page */

/**
 * Seconds from an action until nothing is being worked out.
 * @param {Page} page
 * @param {() => Promise<unknown>} action
 */
async function timed(page, action) {
  const start = performance.now();
  await action();
  await page.waitForFunction(() => !document.querySelector(".working, [aria-busy=true], canvas[height='0']"), null, {
    polling: 20,
    timeout: 0,
  });
  return (performance.now() - start) / 1000;
}

/** @type {(page: Page, name: string) => Promise<number>} */
const click = (page, name) =>
  timed(page, () => page.getByRole("button", { name, exact: true }).first().dispatchEvent("click"));
/** @type {(page: Page, file: string) => Promise<number>} */
const open = (page, file) => timed(page, () => page.locator("input[type=file]").setInputFiles(file));

/**
 * Opens a file as a project with these settings, so that they are the first to run.
 * @param {Page} page
 * @param {string} file
 * @param {object} settings
 */
function run(page, file, settings) {
  const project = { format: "latentable", version: 2, settings, source: { text: readFileSync(file, "utf8") } };
  writeFileSync(`${file}.latentable`, JSON.stringify(project));
  return open(page, `${file}.latentable`);
}

/** @param {Page} page */
async function openEverySection(page) {
  const closed = page.locator("h2 > button[aria-expanded=false]");
  while (await closed.count()) await timed(page, () => closed.first().dispatchEvent("click"));
}

/**
 * Milliseconds from pasting until a chart has been painted.
 * @param {string} text
 * @returns {Promise<number>}
 */
function pasteUntilChart(text) {
  const [start, clipboardData] = [performance.now(), new DataTransfer()];
  clipboardData.setData("text/plain", text);
  document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  return new Promise((resolve) => {
    const look = () =>
      document.querySelector("canvas")?.height ? resolve(performance.now() - start) : requestAnimationFrame(look);
    look();
  });
}

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };
/** A home line, in bytes a second and milliseconds. */
const TEN_MEGABITS = { offline: false, latency: 40, downloadThroughput: 10e6 / 8, uploadThroughput: 10e6 / 8 };

/** Serves the site gzipped, as GitHub Pages does. */
async function serveGzipped() {
  const site = join(root, "dist");
  const names = ["index.html", ...readdirSync(join(site, "assets")).map((name) => `assets/${name}`)];
  const files = new Map(names.map((name) => [name, gzipSync(readFileSync(join(site, name)))]));
  const server = createServer((request, response) => {
    const name = request.url?.slice(1) || "index.html";
    const headers = { "Content-Type": TYPES[extname(name)], "Content-Encoding": "gzip" };
    if (files.has(name)) response.writeHead(200, headers).end(files.get(name));
    else response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  /** @type {(pattern: RegExp) => number} */
  const kilobytes = (pattern) =>
    [...files].reduce((sum, [name, bytes]) => sum + (pattern.test(name) ? bytes.length / 1000 : 0), 0);
  return { server, address: `http://127.0.0.1:${port}/`, kilobytes };
}

/**
 * Seconds from asking for the page, with nothing cached, until the chart of a table that is pasted as soon as it shows.
 * @param {import("playwright-core").Browser} browser
 * @param {string} address
 * @param {string} text
 */
async function openUntilChart(browser, address, text) {
  const page = await browser.newPage();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Network.enable");
  await devtools.send("Network.emulateNetworkConditions", TEN_MEGABITS);
  await page.goto(address, { waitUntil: "domcontentloaded" });
  await page.evaluate(pasteUntilChart, text);
  const milliseconds = await page.evaluate(() => performance.now());
  await page.close();
  return milliseconds / 1000;
}

/** @param {number} seed */
export async function page(seed) {
  const { server, address, kilobytes } = await serveGzipped();
  const [browser, folder] = [await chromium.launch({ executablePath: await findBrowser("chrome") }), workloads(seed)];
  let [page, longest] = [await browser.newPage(), 0];
  const visit = async (workers = 2) => {
    await page.close();
    [page, longest] = [await browser.newPage(), 0];
    await page.exposeFunction("noteTask", (/** @type {number} */ duration) => (longest = Math.max(longest, duration)));
    await page.addInitScript(`Object.defineProperty(navigator, "hardwareConcurrency", { value: ${workers} });`);
    await page.goto(address, { waitUntil: "networkidle" });
    await page.evaluate(
      `new PerformanceObserver((list) => list.getEntries().forEach((task) => noteTask(task.duration))).observe({ type: "longtask" })`,
    );
  };

  printHeader("Page", "Measured", "Target");
  printRow("The shell, kB gzipped", kilobytes(/index/), "80");
  printRow("The engine, kB gzipped", kilobytes(/core_bg/), "1,600");
  const housetasks = readFileSync(join(root, "www", "examples", "housetasks.csv"), "utf8");
  const openings = [];
  const pastes = [];
  for (let round = 0; round < 5; round++) {
    openings.push(await openUntilChart(browser, address, housetasks));
    await visit();
    pastes.push(await page.evaluate(pasteUntilChart, housetasks));
  }
  printRow("Opening the page at 10 Mbit/s until a pasted table's chart, s", median(openings), "2.5");
  printRow("Pasting housetasks until its chart, ms", median(pastes), "150");

  const wide = [];
  for (const workers of [1, 2]) {
    await visit(workers);
    wide.push(await run(page, join(folder, "lca-wide.csv"), { analysis: "classes", ratings: false, classes: [8] }));
  }
  printRow(
    "lca-wide, K = 8, from file to results: one worker's time over two's",
    (wide[0] ?? 0) / (wide[1] ?? 1),
    "1.7",
  );
  await page.getByLabel("Numbers of classes to compare").selectOption({ label: "1 to 12" });
  await page.waitForTimeout(1500);
  printRow("Cancel, ms", 1000 * (await click(page, "Cancel")), "200");

  await visit();
  const whole = run(page, survey(seed, { rows: 5000, numbers: 10, missing: 0.2 }), { analysis: "classes" });
  const asked = performance.now();
  await page.waitForFunction(() => document.querySelector("#answer input"), null, { polling: 20 });
  printRow(
    "5,000 rows of 10 numbers with blanks, from file to the first answer, s",
    (performance.now() - asked) / 1000,
    "1",
  );
  printRow("… and to the final one, s", await whole, "");

  await visit();
  await run(page, join(folder, "election.csv"), { analysis: "classes", ratings: false, classes: [2, 3] });
  await click(page, "Bootstrap tests");
  printRow(
    "election, 99 replicates of K = 3 against 2 on two workers, s",
    await click(page, "Run 99 replicates"),
    "10",
  );

  printHeader(
    "Opened, analysed, and every section unfolded",
    "Seconds to the answer",
    "Longest main-thread task, ms (target 100)",
  );
  /** @type {Record<string, () => Promise<number>>} */
  const analyses = {
    "50 × 50 table": () => open(page, join(root, "benches", "synthetic50.csv")),
    "200 × 200 table": () => open(page, counts(seed, 200, 20)),
    "election, K = 1 to 6": () => run(page, join(folder, "election.csv"), { analysis: "classes" }),
    "gmm-10d, K = 5, VVV": () =>
      run(page, join(folder, "gmm-10d.csv"), { analysis: "classes", classes: [5], covariance: ["VVV"] }),
    "1,000 rows, 500 items, K = 4": () =>
      run(page, survey(seed, { rows: 1000, items: 500 }), { analysis: "classes", classes: [4] }),
    "A million rows of 49 items, read and crossed": async () =>
      (await open(page, survey(seed, { rows: 1_000_000, items: 49 }))) + (await click(page, "Make the cross table")),
  };
  for (const [name, analyse] of Object.entries(analyses)) {
    await visit();
    const seconds = await analyse();
    await openEverySection(page);
    printRow(name, seconds, longest || "under 50");
  }
  await browser.close();
  server.close();
}
