import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertShows,
  click,
  copyLink,
  everything,
  fixture,
  mixture,
  paste,
  settled,
  tick,
  useBrowser,
} from "./support.js";

const visit = useBrowser();

/** Lets so many tasks reach the workers, and holds the rest until `releaseTasks` is called in the page. */
function holdTasksAfter(page, count) {
  return page.evaluate((left) => {
    const [{ postMessage }, held] = [Worker.prototype, []];
    Worker.prototype.postMessage = function (message, ...rest) {
      const send = () => postMessage.call(this, message, ...rest);
      if (message.path?.[0] === "runTask" && left-- <= 0) held.push(send);
      else send();
    };
    globalThis.releaseTasks = () => {
      left = Number.POSITIVE_INFINITY;
      for (const send of held.splice(0)) send();
    };
  }, count);
}

async function searchPartly(page, tasks) {
  await paste(page, mixture("election"));
  await tick(page, "PARTY", false);
  await holdTasksAfter(page, tasks);
  await page.getByRole("button", { name: "Find hidden groups" }).click();
  await page.getByText("So far, the 1,785 cases").waitFor();
}

test("the best answer so far is refined without moving what is being read", async () => {
  const page = await visit({ workers: 1 });
  await searchPartly(page, 12);
  await page.locator("#models canvas:not([height='0'])").waitFor();
  await assertShows(page.locator("#answer"), /by [23] classes.*has not finished/s);
  const heading = page.locator("#models h2");
  await heading.evaluate((element) => element.scrollIntoView({ block: "start" }));
  await page.mouse.wheel(0, 1);
  const [above, before] = [await page.locator("#answer").boundingBox(), await heading.boundingBox()];
  await page.evaluate(() => releaseTasks());
  await settled(page);
  await assertShows(page.locator("#answer"), /differ by degree/);
  assert.ok((await page.locator("#answer").boundingBox()).height > above.height + 100);
  assert.ok(Math.abs((await heading.boundingBox()).y - before.y) < 3);
});

test("a cancelled search keeps its answer so far, and does not pass it off as final", async () => {
  const page = await visit({ workers: 1 });
  await searchPartly(page, 12);
  await page.getByRole("button", { name: "Cancel" }).click();
  await assertShows(page.locator("#answer"), /So far.*has not finished/s);
  await page.evaluate(() => releaseTasks());
  await click(page, "Run again");
  await assertShows(page.locator("#models"), /6 classes \(3 answering styles\)\s+recommended.*-19,989\.702/);
});

test("a rough model is finished when it is opened, and stays so in a link and after a reload", async () => {
  const page = await visit({ permissions: ["clipboard-read", "clipboard-write"] });
  await paste(page, fixture("reference/search/separate3.csv"));
  await click(page, "Find hidden groups");
  const row = (on) => on.locator("#models tr", { hasText: "5 classes (same spread, uncorrelated)" });
  await assertShows(row(page), /rough/);
  await row(page).getByRole("button").click();
  await settled(page);
  await assertShows(page.locator("#trust"), /Converged/);
  await click(page.locator("#answer"), "3 ★");
  assert.doesNotMatch(await row(page).innerText(), /rough/);
  const [expected, table] = [await everything(page), await page.locator("#models table").innerText()];
  const other = await visit({ url: await copyLink(page) });
  await other.locator("#trust").waitFor();
  await settled(other);
  assert.equal(await other.locator("#models table").innerText(), table);
  await page.reload();
  await page.locator("#trust").waitFor();
  await settled(page);
  assert.deepEqual(await everything(page), expected);
  await click(page, "Finish all the models");
  assert.doesNotMatch(await page.locator("#models").innerText(), /rough/);
});
