// In a browser whose wasm memories really end at 96 MB.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import {
  assertShows,
  choose,
  click,
  everything,
  findElectionClasses,
  HOUSETASKS,
  paste,
  scratchFile,
  startLongRun,
  upload,
  useBrowser,
} from "./support.js";

const visit = useBrowser([`--js-flags=--wasm-max-mem-pages=${96 * 16}`]);

/** What the page's processes hold, workers included. */
async function megabytes(page) {
  const browser = await page.context().browser().newBrowserCDPSession();
  await (await page.context().newCDPSession(page)).send("HeapProfiler.collectGarbage");
  const { processInfo } = await browser.send("SystemInfo.getProcessInfo");
  const ids = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  const sizes = execFileSync("ps", ["-o", "rss=", "-p", ids.join()], { encoding: "utf8" });
  return sizes
    .trim()
    .split(/\s+/)
    .reduce((sum, kilobytes) => sum + kilobytes / 1024, 0);
}

test("memory stays flat over fifty cancels, which mark the results as out of date", {
  skip: process.platform === "win32",
}, async () => {
  const page = await visit({ workers: 2 });
  await findElectionClasses(page);
  const expected = await everything(page);
  const cancelOften = async (times) => {
    await startLongRun(page);
    for (let round = 0; round < times; round++) {
      await page.getByRole("button", { name: "Cancel" }).dispatchEvent("click");
      await page.getByRole("button", { name: "Run again" }).dispatchEvent("click");
      await page.locator(".working", { hasText: "Fitting models…" }).waitFor({ state: "attached" });
    }
    await click(page, "Cancel");
    await assertShows(page, /out of date/);
    await choose(page, "Numbers of classes to compare", "1 to 3");
    await page.waitForFunction(async () => (await navigator.locks.query()).held.length <= 3);
    // Chromium gives an ended worker two seconds to stop.
    await page.waitForTimeout(3000);
    return megabytes(page);
  };
  const [before, after] = [await cancelOften(10), await cancelOften(50)];
  assert.ok(after < before + 50, `${before} MB, then ${after}`);
  assert.deepEqual(await everything(page), expected);
});

test("running out of memory in an analysis gives a message, and a smaller one then runs", async () => {
  const page = await visit();
  const row = (at) => Array.from({ length: 12 }, (_, item) => ((at * 2654435761) >>> (2 * item + 3)) % 4).join();
  const header = Array.from({ length: 12 }, (_, item) => `q${item}`).join();
  await upload(
    page,
    scratchFile("large.csv", `${header}\n${Array.from({ length: 1e6 }, (_, at) => row(at)).join("\n")}`),
  );
  await click(page, "Find hidden groups");
  await assertShows(page.getByRole("alert"), /lack of memory\. Your data is still here/);
  await click(page, "Cross table");
  await assertShows(page.locator("#answer"), /1,000,000 cases/);
});

test("running out of memory in reading gives a message, and Undo brings the earlier data back", async () => {
  const page = await visit();
  await paste(page, HOUSETASKS);
  const expected = await everything(page);
  await upload(page, scratchFile("larger.csv", `a,b,c,d,e,f\n${"1,2,1,2,1,2\n2,2,1,1,2,1\n".repeat(2.5e6)}`));
  await assertShows(page.getByRole("alert"), /lack of memory/);
  await click(page, "↶ Undo");
  assert.deepEqual(await everything(page), expected);
});
