import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import puppeteer from "puppeteer-core";
import { findBrowser } from "../../scripts/browsers.js";
import {
  assertShows,
  choose,
  click,
  everything,
  findElectionClasses,
  fixturePath,
  HOUSETASKS,
  holdTasks,
  mixture,
  paste,
  run,
  scratchFile,
  section,
  settled,
  startLongRun,
  startPaste,
  tick,
  upload,
  useBrowser,
} from "./support.js";

const visit = useBrowser();

test("pasting during a run gives the new data's answer", async () => {
  const page = await visit();
  await findElectionClasses(page);
  await startLongRun(page);
  await paste(page, HOUSETASKS);
  await assertShows(page.locator("#answer"), /strong association/);
  assert.equal(await page.locator("#models").count(), 0);
});

test("quick changes end in the results of the last settings", async () => {
  const page = await visit();
  await findElectionClasses(page);
  const expected = await everything(page);
  for (const label of ["1 to 9", "1 to 2", "1 to 20", "1 to 5"]) {
    await page.getByLabel("Numbers of classes to compare").selectOption({ label });
    await page.getByLabel("KNOWG", { exact: true }).click();
    await page.getByRole("button", { name: "Cross table", exact: true }).click();
    await page.getByRole("button", { name: "Hidden groups" }).click();
  }
  await choose(page, "Numbers of classes to compare", "1 to 3");
  assert.deepEqual(await everything(page), expected);
});

test("opening a section just as new results come in leaves no other out of date", async () => {
  const page = await visit();
  await findElectionClasses(page);
  const compare = await section(page, "compare");
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    let outlines = 0;
    // The first outline is asked for when the comparison is chosen, and the second when it is done.
    Worker.prototype.postMessage = function (message, ...rest) {
      const isSecond = message.path?.[0] === "outline" && ++outlines === 2;
      if (isSecond) queueMicrotask(() => document.querySelector("#methods button").click());
      // The chains wait until every section has been fetched once.
      const send = () => postMessage.call(this, message, ...rest);
      return message.path?.[0] === "takeWorkload" ? void setTimeout(send, 2000) : send();
    };
  });
  await tick(compare, "PARTY");
  await assertShows(compare, /The classes differ by “PARTY”/);
});

test("a worker that dies gives a message, and the data is still there", async () => {
  const page = await visit({ workers: 1 });
  await findElectionClasses(page);
  const expected = await everything(page);
  // A worker that dies before it has a task is replaced without a word.
  await startLongRun(page);
  await page
    .workers()
    .at(-1)
    .evaluate(() => void setTimeout(close));
  await assertShows(page.getByRole("alert"), /Your data is still here/);
  await choose(page, "Numbers of classes to compare", "1 to 3");
  assert.deepEqual(await everything(page), expected);
});

test("the readers are fetched only when they are needed, and a failed download can be tried again", async () => {
  const page = await visit({ prepare: (context) => context.route(/_bg.*wasm/, (route) => route.abort()) });
  const modules = [];
  page.on("requestfinished", (request) => modules.push(...(request.url().match(/\w+(?=_bg)/) ?? [])));
  await paste(page, HOUSETASKS);
  await assertShows(page.getByRole("alert"), /could not be downloaded/);
  await page.context().unrouteAll();
  await click(page, "Try again");
  await assertShows(page.locator("#answer"), /strong association/);
  await paste(page, mixture("carcinoma"));
  await click(page, "Find hidden groups");
  await assertShows(page.locator("#models"), /-293\.705/);
  assert.deepEqual(modules, ["core"]);

  await page.route(/readers_bg/, (route) => route.abort(), { times: 1 });
  await upload(page, fixturePath("inputs/c24_report_with_cover.xlsx"));
  await assertShows(page.getByRole("alert"), /could not be downloaded/);
  await click(page, "Try again");
  await assertShows(page.locator("#answer"), /本店/);
  assert.deepEqual(modules, ["core", "readers"]);
});

async function gzippedBytes(page, addresses) {
  const bodies = await Promise.all(addresses.map(async (address) => (await page.request.get(address)).body()));
  return bodies.reduce((sum, body) => sum + gzipSync(body).length, 0);
}

test("a shell of under 80 kB paints and takes a paste before the engine has arrived", async () => {
  const [asked, held] = [[], []];
  const page = await visit({
    prepare: async (context) => {
      context.on("request", (request) => request.url().startsWith("http") && asked.push(request.url()));
      await context.route(/core_bg/, (route) => held.push(route));
    },
  });
  await page.getByText("Paste a table. See what is in it.").waitFor();
  await startPaste(page, HOUSETASKS);
  await page.getByText("Reading…").waitFor();
  assert.match(await page.locator("#data").inputValue(), /Laundry/);
  assert.equal(held.length, 1);
  await held[0].continue();
  await settled(page);
  await assertShows(page.locator("#answer"), /strong association/);
  const shell = await gzippedBytes(
    page,
    asked.filter((address) => !address.endsWith(".wasm")),
  );
  assert.ok(shell > 10_000 && shell < 80_000, `${shell} bytes`);
});

test("the engine is fetched without waiting for a paste, and is under 1.6 MB", async () => {
  const page = await visit();
  const found = await page.waitForFunction(
    () => performance.getEntriesByType("resource").find(({ name }) => name.includes("core_bg"))?.name,
  );
  const bytes = await gzippedBytes(page, [await found.jsonValue()]);
  assert.ok(bytes < 1_600_000, `${bytes} bytes`);
});

test("input past a limit is refused, and the page goes on", async () => {
  const page = await visit();
  await upload(
    page,
    scratchFile(
      "wide.csv",
      `${Array.from({ length: 20_001 }, (_, column) => `q${column}`)}\n${`${Array(20_001).fill("a")}\n`.repeat(3)}`,
    ),
  );
  await assertShows(page.getByRole("alert"), /20,000/);
  const side = Array.from({ length: 251 }, (_, level) => `c${level}`);
  await paste(
    page,
    `,${side}\n${["a", "b"].map((row) => `${row},${side.map((_, column) => 1 + (column % 7))}`).join("\n")}`,
  );
  await assertShows(page.locator("#answer"), /251 levels.*250/);
  await paste(page, HOUSETASKS);
  await assertShows(page.locator("#answer"), /strong association/);
});

test("Firefox gives the same numbers as Chromium", async () => {
  const chrome = await visit();
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: await findBrowser("firefox"),
    extraPrefsFirefox: { "intl.accept_languages": "en" },
  });
  try {
    const firefox = await browser.newPage();
    for (const [example, opened] of [
      ["Household tasks", "cells"],
      ["Election survey", "estimates"],
    ]) {
      const texts = [];
      for (const page of [chrome, firefox]) {
        await page.goto(chrome.url());
        // The second visit finds the first one's work, in both browsers.
        if (opened === "estimates") {
          await page.waitForSelector("#cells table");
          await page.evaluate(() => document.querySelector(".data-box .quiet").click());
        }
        await page.evaluate(
          (title) =>
            [...document.querySelectorAll(".examples button")]
              .find((button) => button.textContent.startsWith(title))
              .click(),
          example,
        );
        await page.waitForSelector(`#${opened}`);
        await page.evaluate((id) => document.querySelector(`#${id} button`).click(), opened);
        await settled(page);
        await page.evaluate(() => document.querySelector("#compare .fold summary")?.click());
        await settled(page);
        texts.push(await page.evaluate(() => document.querySelector(".results").textContent));
      }
      assert.match(texts[0], /Every cell/);
      assert.equal(texts[1], texts[0]);
    }
  } finally {
    await browser.close();
  }
});

test("a large table is summarised by the pool, can be cancelled, and gives the command's answer", async () => {
  const levels = Array.from({ length: 60 }, (_, level) => level);
  const row = (i) => `r${i},${levels.map((j) => (i === 7 && j === 9 ? 200 : 20 + ((i * j) % 5))).join(",")}`;
  const text = [`,${levels.map((j) => `c${j}`).join(",")}`, ...levels.map(row)].join("\n");
  const page = await visit();
  await holdTasks(page);
  await startPaste(page, text);
  await page.locator(".working progress[value='0']").waitFor();
  await click(page, "Cancel");
  assert.equal(await page.locator("#answer").count(), 0);

  await page.reload();
  await assertShows(page.locator("#answer"), /“r7”[^\n]*“c9”/);
  const { cells } = run(scratchFile("large.csv", text), { analysis: "crosstab" });
  assert.deepEqual(
    cells.flat().filter(({ standsOut }) => standsOut),
    [cells[7][9]],
  );
});
