// The built site, served from a sub-path with no special headers, in a real browser; and the built command.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after, afterEach, before } from "node:test";
import { chromium } from "playwright-core";
import { findBrowser } from "../../scripts/browsers.js";
import { root } from "../../scripts/shell.js";

export const fixturePath = (name) => join(root, "tests", "fixtures", name);
export const fixture = (name) => readFileSync(fixturePath(name), "utf8");
export const mixture = (name) => fixture(`reference/mixtures/${name}.csv`);
export const HOUSETASKS = fixture("reference/tables/housetasks.csv");
export const TABLES = JSON.parse(fixture("reference/tables/tables.json")).datasets;
export const RATINGS = mixture("election").split("\n", 1)[0].split(",").slice(0, 12);

export function scratchFile(name, content) {
  const path = join(mkdtempSync(join(tmpdir(), "latentable-")), name);
  writeFileSync(path, content);
  return path;
}

export const COMMAND = join(root, "build", "bin", "latentable.js");

export function command(...args) {
  return spawnSync(process.execPath, [COMMAND, ...args], { encoding: "utf8", maxBuffer: 1e9 });
}

export function run(file, settings) {
  return JSON.parse(command("run", file, "--settings", JSON.stringify(settings)).stdout);
}

async function serveSite() {
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
  const server = createServer((request, response) => {
    const file = join(root, "dist", request.url.replace(/^\/some\/path\//, "") || "index.html");
    if (!request.url.startsWith("/some/path/") || !existsSync(file)) return response.writeHead(404).end();
    response
      .writeHead(200, { "Content-Type": types[extname(file)] ?? "application/octet-stream" })
      .end(readFileSync(file));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { server, address: `http://127.0.0.1:${server.address().port}/some/path/` };
}

export async function launch(args) {
  return chromium.launch({ executablePath: await findBrowser("chrome"), args });
}

/** Gives `visit`, which opens the page in a fresh profile. A test fails on any page error or request to another origin. */
export function useBrowser(args) {
  let browser, site;
  const [contexts, faults] = [[], []];
  before(async () => {
    [browser, site] = [await launch(args), await serveSite()];
  });
  afterEach(async () => {
    for (const context of contexts.splice(0)) await context.close();
    assert.deepEqual(faults.splice(0), []);
  });
  after(async () => {
    await browser.close();
    site.server.close();
  });
  return async function visit({ url = site.address, workers, ...options } = {}) {
    const context = await browser.newContext({ viewport: { width: 1280, height: 900 }, locale: "en-US", ...options });
    contexts.push(context);
    context.setDefaultTimeout(60_000);
    if (workers)
      await context.addInitScript(
        (value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }),
        workers,
      );
    const page = await context.newPage();
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
    page.on(
      "request",
      (request) =>
        /^(blob|data|file):/.test(request.url()) ||
        request.url().startsWith(site.address) ||
        faults.push(request.url()),
    );
    await page.goto(url);
    return page;
  };
}

/** Waits until nothing is being worked out and every chart is painted. */
export async function settled(page) {
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 30)));
  await page.waitForFunction(() => !document.querySelector(".working, [aria-busy=true], canvas[height='0']"));
}

function startPaste(page, text) {
  return page.locator("#data").evaluate((box, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    if (box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }))) {
      box.value = text;
      box.dispatchEvent(new InputEvent("input", { bubbles: true }));
    }
  }, text);
}

export async function paste(page, text) {
  await startPaste(page, text);
  await settled(page);
}

export async function upload(page, path) {
  await page.locator("input[type=file]").setInputFiles(path);
  await settled(page);
}

const pageOf = (scope) => scope.page?.() ?? scope;

export async function click(scope, name) {
  await scope.getByRole("button", { name, exact: true }).first().click();
  await settled(pageOf(scope));
}

export async function choose(scope, label, option) {
  await scope.getByLabel(label, { exact: true }).selectOption({ label: option });
  await settled(pageOf(scope));
}

export async function enter(scope, label, text) {
  const field = scope.getByLabel(label, { exact: true });
  await field.fill(text);
  await field.blur();
  await settled(pageOf(scope));
}

export async function tick(scope, label, checked = true) {
  await scope.getByLabel(label, { exact: true }).setChecked(checked);
  await settled(pageOf(scope));
}

/** Opens a folded section, and gives it. */
export async function section(page, id) {
  const closed = page.locator(`#${id} > h2 > button[aria-expanded=false]`);
  if (await closed.count()) await closed.click();
  await settled(page);
  return page.locator(`#${id}`);
}

export async function openEverySection(page) {
  for (const id of await page.locator(".section").evaluateAll((all) => all.map(({ id }) => id)))
    await section(page, id);
}

/** The cells of the first table in `scope`, header included. */
export function cells(scope) {
  return scope
    .locator("table")
    .first()
    .evaluate((table) => [...table.rows].map((row) => [...row.cells].map((cell) => cell.textContent)));
}

export async function saved(scope, name) {
  const [download] = await Promise.all([
    pageOf(scope).waitForEvent("download"),
    scope.getByRole("button", { name, exact: true }).first().click(),
  ]);
  return readFileSync(await download.path());
}

/** All the results' text, and the pixels of their charts. */
export function everything(page) {
  return page
    .locator(".results")
    .evaluate((results) => [
      results.textContent,
      ...[...results.querySelectorAll("canvas")].map((canvas) => canvas.toDataURL()),
    ]);
}

export async function assertShows(scope, pattern) {
  assert.match(await (scope.page ? scope : scope.locator("body")).innerText(), pattern);
}

export async function findElectionClasses(page, most = "1 to 3") {
  await paste(page, mixture("election"));
  await tick(page, "PARTY", false);
  await page.getByRole("button", { name: "Find hidden groups" }).click();
  await choose(page, "Numbers of classes to compare", most);
}

/** Starts work that takes many seconds. */
export async function startLongRun(page) {
  await page.getByLabel("Numbers of classes to compare").selectOption({ label: "1 to 20" });
  await page.getByText("Fitting models…").waitFor();
}
