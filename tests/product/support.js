// The built site, served from a sub-path with no special headers, in a real browser; and the built command.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after, afterEach, before } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { findBrowser } from "../../scripts/browsers.js";
import { root } from "../../scripts/shell.js";

export const fixturePath = (name) => join(root, "tests", "fixtures", name);
export const fixture = (name) => readFileSync(fixturePath(name), "utf8");
export const mixture = (name) => fixture(`reference/mixtures/${name}.csv`);
export const HOUSETASKS = fixture("reference/tables/housetasks.csv");
export const TABLES = JSON.parse(fixture("reference/tables/tables.json")).datasets;
export const RATINGS = mixture("election").split("\n", 1)[0].split(",").slice(0, 12);

export const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
export const OFFLINE = { url: pathToFileURL(join(root, "dist", "latentable.html")).href, offline: true };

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
  // The readers' module is served without its type, as some hosts do.
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".txt": "text/plain" };
  const typeOf = (file) => (/core_bg/.test(file) ? "application/wasm" : types[extname(file)]);
  const server = createServer((request, response) => {
    const file = join(root, "dist", request.url.replace(/^\/some\/path\//, "") || "index.html");
    if (!request.url.startsWith("/some/path/") || !existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": typeOf(file) ?? "application/octet-stream" }).end(readFileSync(file));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { server, address: `http://127.0.0.1:${server.address().port}/some/path/` };
}

export async function launch(args) {
  return chromium.launch({ executablePath: await findBrowser("chrome"), args });
}

/**
 * Gives `visit`, which opens the page in a fresh profile, after calling `prepare` with that profile.
 * A test fails on any page error or request to another origin.
 */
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
  return async function visit({ url = site.address, workers, prepare, ...options } = {}) {
    const context = await browser.newContext({ viewport: { width: 1280, height: 900 }, locale: "en-US", ...options });
    contexts.push(context);
    context.setDefaultTimeout(60_000);
    if (workers)
      await context.addInitScript(
        (value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }),
        workers,
      );
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on(
      "console",
      (message) => message.text().includes("Content Security Policy") && faults.push(message.text()),
    );
    context.on(
      "request",
      (request) =>
        /^(blob|data|file):/.test(request.url()) ||
        request.url().startsWith(site.address) ||
        faults.push(request.url()),
    );
    context.on("dialog", (dialog) => dialog.accept());
    await prepare?.(context);
    const page = await context.newPage();
    await page.goto(url);
    return page;
  };
}

/** Waits until nothing is being worked out and every chart is painted. */
export async function settled(page) {
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 30)));
  await page.waitForFunction(() => !document.querySelector(".working, [aria-busy=true], canvas[height='0']"));
}

export function startPaste(page, text) {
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

/** Pastes with the keyboard, from the real clipboard, into whatever has the focus. */
export async function pasteByKeys(page, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+v");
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

/** Clicks a button that copies, and gives the clipboard's text. */
export async function copied(scope, name) {
  const page = pageOf(scope);
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await scope.getByRole("button", { name, exact: true }).first().click();
  for (let tries = 0; tries < 600; tries++) {
    const text = await page.evaluate(() => navigator.clipboard.readText());
    if (text !== "") return text;
    await page.waitForTimeout(50);
  }
  assert.fail(`“${name}” copied nothing`);
}

export async function copyLink(page) {
  await click(page, "Share a link…");
  return copied(page, "Copy link");
}

export async function savedSettings(page) {
  return JSON.parse(await saved(page, "Project file")).settings;
}

export function asksBeforeLeaving(page) {
  return page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
}

/** Opens a column under "Check or change how it was read", and gives it. */
export async function column(page, name) {
  if (!(await page.locator(".columns").count())) await page.getByText("Check or change how it was read").click();
  const fold = page.locator(".columns > details", { has: page.locator(`summary strong:text-is("${name}")`) });
  if ((await fold.getAttribute("open")) === null) await fold.locator("summary").click();
  return fold;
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

/** With nominal items, as in the reference values. */
export async function findElectionClasses(page, most = "1 to 3") {
  await paste(page, mixture("election"));
  await tick(page, "PARTY", false);
  await page.getByRole("button", { name: "Find hidden groups" }).click();
  await page.getByText("Expert settings").click();
  await page.getByLabel("Use the order of ratings").uncheck();
  await page.getByText("Expert settings").click();
  await choose(page, "Numbers of classes to compare", most);
}

/** A class analysis that is quick to fit. */
export async function findSurveyClasses(page) {
  await paste(page, mixture("gss82"));
  await page.getByRole("button", { name: "Find hidden groups" }).click();
  await choose(page, "Numbers of classes to compare", "1 to 3");
}

/** Until the page is loaded again no task reaches a worker, so a job runs for as long as the test needs. */
export function holdTasks(page) {
  return page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message, ...rest) {
      if (message.path?.[0] !== "runTask") postMessage.call(this, message, ...rest);
    };
  });
}

/** Starts work that takes many seconds. */
export async function startLongRun(page) {
  await page.getByLabel("Numbers of classes to compare").selectOption({ label: "1 to 20" });
  await page.getByText("Fitting models…").waitFor();
}
