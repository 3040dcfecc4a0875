import assert from "node:assert/strict";
import { test } from "node:test";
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
  mixture,
  paste,
  scratchFile,
  settled,
  upload,
  useBrowser,
} from "./support.js";

const visit = useBrowser();

/** Starts work that takes many seconds. */
async function startLongRun(page) {
  await page.getByLabel("Numbers of classes to compare").selectOption({ label: "1 to 20" });
  await page.getByText("Fitting models…").waitFor();
}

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

test("opening sections while results come in leaves none out of date", async () => {
  const [page, undisturbed] = [await visit(), await visit()];
  await undisturbed.getByRole("button", { name: /^Election survey/ }).click();
  await settled(undisturbed);
  // Each reply from a worker is followed by a click, which interrupts whatever was being fetched.
  await page.evaluate(() => {
    const { addEventListener } = Worker.prototype;
    let clicks = 0;
    const toggle = () =>
      clicks < 400 && document.querySelector(".working") && document.querySelector("#methods button");
    const poke = () => {
      for (const button of [toggle(), toggle()].filter(Boolean)) button.click(clicks++);
    };
    Worker.prototype.addEventListener = function (...args) {
      addEventListener.call(this, "message", poke);
      addEventListener.apply(this, args);
    };
  });
  await page.getByRole("button", { name: /^Election survey/ }).click();
  await settled(page);
  const compared = (page) => page.locator("#compare").textContent();
  assert.equal(await compared(page), await compared(undisturbed));
});

test("fifty cancels leave no workers behind, and mark the results as out of date", async () => {
  const page = await visit({ workers: 2 });
  await findElectionClasses(page);
  const expected = await everything(page);
  await startLongRun(page);
  for (let round = 0; round < 50; round++) {
    await page.getByRole("button", { name: "Cancel" }).dispatchEvent("click");
    await page.getByRole("button", { name: "Run again" }).dispatchEvent("click");
    await page.locator(".working", { hasText: "Fitting models…" }).waitFor({ state: "attached" });
  }
  await click(page, "Cancel");
  await assertShows(page, /out of date/);
  await choose(page, "Numbers of classes to compare", "1 to 3");
  assert.deepEqual(await everything(page), expected);
  await page.waitForFunction(async () => (await navigator.locks.query()).held.length <= 3);
});

test("a worker that dies or runs out of memory gives a message, and the data is still there", async () => {
  const page = await visit({ workers: 1 });
  await findElectionClasses(page);
  const expected = await everything(page);
  const die = () => void setTimeout(close);
  const exhaustMemory = () => {
    Blob.prototype.arrayBuffer = () => Promise.reject(new RangeError("Array buffer allocation failed"));
  };
  for (const [sabotage, isBeforeRun] of [
    [die, false],
    [exhaustMemory, true],
  ]) {
    if (isBeforeRun) await page.workers().at(-1).evaluate(sabotage);
    await page.getByLabel("Numbers of classes to compare").selectOption({ label: "1 to 20" });
    if (!isBeforeRun) {
      // A worker that dies before it has a task is replaced without a word.
      await page.getByText("Fitting models…").waitFor();
      await page.workers().at(-1).evaluate(sabotage);
    }
    await assertShows(page.getByRole("alert"), /Your data is still here/);
    await choose(page, "Numbers of classes to compare", "1 to 3");
    assert.deepEqual(await everything(page), expected);
  }
});

test("a module is fetched only when it is needed, and a failed download can be tried again", async () => {
  const page = await visit();
  const fetched = () =>
    page.evaluate(() =>
      performance.getEntriesByType("resource").flatMap(({ name }) => name.match(/(\w+)_bg.*wasm/)?.[1] ?? []),
    );
  await paste(page, HOUSETASKS);
  assert.deepEqual(await fetched(), ["tables"]);
  for (const module of [/readers_bg/, /core_bg/]) await page.route(module, (route) => route.abort(), { times: 1 });
  await upload(page, fixturePath("inputs/c24_report_with_cover.xlsx"));
  await assertShows(page.getByRole("alert"), /could not be downloaded/);
  await click(page, "Try again");
  await assertShows(page.locator("#answer"), /本店/);
  await paste(page, mixture("carcinoma"));
  await click(page, "Find hidden groups");
  await click(page, "Try again");
  await assertShows(page.locator("#models"), /-293\.705/);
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
        texts.push(await page.evaluate(() => document.querySelector(".results").textContent));
      }
      assert.match(texts[0], /Every cell/);
      assert.equal(texts[1], texts[0]);
    }
  } finally {
    await browser.close();
  }
});
