// Work survives a reload, Back and a crash, and nothing readable survives the tab.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  asksBeforeLeaving,
  assertShows,
  CLIPBOARD,
  choose,
  click,
  copyLink,
  enter,
  everything,
  findElectionClasses,
  findSurveyClasses,
  fixturePath,
  HOUSETASKS,
  holdTasks,
  OFFLINE,
  paste,
  saved,
  scratchFile,
  section,
  settled,
  startLongRun,
  upload,
  useBrowser,
} from "./support.js";

const visit = useBrowser();
const SMALL = ",Yes,No\nSecretive,8,2\nCandid,2,8";

/** Every record in the page's database, with its bytes as Latin-1 text. */
function records(page) {
  return page.evaluate(async () => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await result(indexedDB.open("latentable"));
    const store = database.transaction("work").objectStore("work");
    const [names, values] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
    database.close();
    const textOf = async (value) => {
      const { encrypted, ...rest } = value;
      const bytes = await new Blob([encrypted ?? value]).slice(0, 1e5).arrayBuffer();
      return JSON.stringify(rest) + new TextDecoder("latin1").decode(bytes);
    };
    return Promise.all(values.map(async (value, index) => ({ name: names[index], text: await textOf(value) })));
  });
}

async function recordsWhere(page, test) {
  for (let tries = 0; tries < 600; tries++) {
    const found = await records(page);
    if (test(found.map(({ name }) => name.split("/")[0]).join())) return found;
    await page.waitForTimeout(50);
  }
  assert.fail(`the records stayed ${(await records(page)).map(({ name }) => name)}`);
}

async function reload(page) {
  await page.reload();
  await settled(page);
}

/** Ends the page without any event, as a crash or a phone's discarding does. The tab and its sessionStorage stay. */
async function killAndReopen(page) {
  const session = await page.evaluate(() => ({ ...sessionStorage }));
  const cdp = await page.context().newCDPSession(page);
  await Promise.all([page.waitForEvent("crash"), void cdp.send("Page.crash").catch(() => {})]);
  // Playwright cannot reload a crashed page, so another one is given its sessionStorage.
  const next = await page.context().newPage();
  await next.addInitScript((session) => sessionStorage.length || Object.assign(sessionStorage, session), session);
  await next.goto(page.url());
  await settled(next);
  return next;
}

test("a reload brings back the data, settings, names, open sections, Undo and the warning", async () => {
  const page = await visit();
  await findSurveyClasses(page);
  await enter(page, "Name of Class 1", "Believers");
  await section(page, "estimates");
  const before = await everything(page);
  await reload(page);
  assert.deepEqual(await everything(page), before);
  assert.ok(await asksBeforeLeaving(page));
  await saved(page, "Project file");
  await reload(page);
  assert.ok(!(await asksBeforeLeaving(page)));
  await click(page, "↶ Undo");
  assert.equal(await page.getByLabel("Name of Class 1").inputValue(), "");
  await page.getByLabel("Name of Class 1").fill("Still typing");
  // The text counts as soon as the tab is hidden, since a phone may then discard it.
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await settled(page);
  await reload(page);
  assert.equal(await page.getByLabel("Name of Class 1").inputValue(), "Still typing");
});

test("a workbook, a project and an edited link come back after a reload, and after Back from another page", async () => {
  const page = await visit(CLIPBOARD);
  await paste(page, HOUSETASKS);
  const link = await copyLink(page);
  const project = scratchFile("tasks.latentable", await saved(page, "Project file"));
  for (const open of [
    () => upload(page, fixturePath("inputs/c24_report_with_cover.xlsx")),
    () => upload(page, project),
    () => page.goto(link).then(() => settled(page)),
  ]) {
    await open();
    await enter(page, "Rows' name", "Mine");
    const before = await everything(page);
    await reload(page);
    assert.deepEqual(await everything(page), before);
    await page.goto("about:blank");
    await page.goBack();
    await settled(page);
    assert.deepEqual(await everything(page), before);
  }
});

test("Undo after starting again or opening a file brings back unsaved work, before or after a reload", async () => {
  const page = await visit();
  await paste(page, HOUSETASKS);
  await enter(page, "Rows' name", "Task");
  const before = await everything(page);
  for (const leave of [() => click(page, "Start again"), () => upload(page, fixturePath("stored/v1.latentable"))]) {
    for (const steps of [
      [() => click(page, "↶ Undo"), () => reload(page)],
      [() => reload(page), () => click(page, "↶ Undo")],
    ]) {
      await leave();
      assert.ok(!(await asksBeforeLeaving(page)));
      for (const step of steps) await step();
      assert.deepEqual(await everything(page), before);
      assert.ok(await asksBeforeLeaving(page));
    }
  }
});

test("after a crash the work is back, and a fit that was running waits to be asked for", async () => {
  let page = await visit();
  await findElectionClasses(page);
  const before = await everything(page);
  page = await killAndReopen(page);
  assert.deepEqual(await everything(page), before);
  await holdTasks(page);
  await startLongRun(page);
  page = await killAndReopen(page);
  for (let visits = 0; visits < 2; visits++) {
    await assertShows(page.getByRole("alert"), /was interrupted/);
    assert.equal(await page.locator(".section").count(), 0);
    await reload(page);
  }
  await choose(page, "Numbers of classes to compare", "1 to 3");
  assert.deepEqual(await everything(page), before);

  // An ordinary reload is no crash.
  await holdTasks(page);
  await startLongRun(page);
  await page.reload();
  await page.getByText("Fitting models…").waitFor();
});

test("two tabs and a duplicated tab each keep their own work", async () => {
  const first = await visit();
  await paste(first, HOUSETASKS);
  const second = await first.context().newPage();
  await second.goto(first.url());
  await settled(second);
  assert.equal(await second.locator("#data").inputValue(), "");
  await paste(second, SMALL);
  // A window that a page opens gets a copy of its sessionStorage, as a duplicated tab does.
  const [twin] = await Promise.all([first.waitForEvent("popup"), first.evaluate(() => void open(location.href))]);
  await enter(twin, "Rows' name", "Twin");
  await enter(first, "Rows' name", "First");
  await click(twin, "Start again");
  for (const page of [first, second, twin]) await reload(page);
  await assertShows(first.locator("#answer"), /“First”.*Repairs/s);
  await assertShows(second.locator("#answer"), /Secretive/);
  await click(twin, "↶ Undo");
  await assertShows(twin.locator("#answer"), /“Twin”.*Repairs/s);
});

test("a closed tab leaves nothing readable, and its records are cleared away after a week", async () => {
  const page = await visit();
  await upload(page, scratchFile("Confidential.csv", SMALL));
  await enter(page, "Rows' name", "Manner");
  await recordsWhere(page, (kinds) => kinds === "desk,input");
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify(sessionStorage)), /Secretive|Manner|Confidential/);
  const [next, address] = [await page.context().newPage(), page.url()];
  await page.close();
  await next.goto(address);
  await settled(next);
  assert.equal(await next.locator(".workspace").count(), 0);
  assert.deepEqual(await next.evaluate(() => [sessionStorage.length, localStorage.length]), [0, 0]);
  const left = await records(next);
  assert.equal(left.length, 2);
  assert.doesNotMatch(JSON.stringify(left), /Secretive|Manner|Confidential|crosstab/);
  await next.clock.setFixedTime(Date.now() + 8 * 24 * 3600 * 1000);
  await reload(next);
  await recordsWhere(next, (kinds) => kinds === "");
});

test("erasing leaves nothing on screen, in Undo or in storage, and new work is kept again", async () => {
  const page = await visit();
  await paste(page, SMALL);
  await click(page, "Erase my work now");
  await recordsWhere(page, (kinds) => kinds === "");
  assert.equal(await page.evaluate(() => sessionStorage.length), 0);
  assert.equal(await page.getByRole("button", { name: /Undo|Start again/ }).count(), 0);
  await paste(page, HOUSETASKS);
  await reload(page);
  await assertShows(page.locator("#answer"), /Repairs/);
});

test("a large file is written once, however often the settings change", async () => {
  const page = await visit();
  await page.evaluate(() => {
    const { encrypt } = SubtleCrypto.prototype;
    window.encrypted = [];
    SubtleCrypto.prototype.encrypt = function (how, key, bytes) {
      window.encrypted.push(bytes.byteLength);
      return encrypt.call(this, how, key, bytes);
    };
  });
  const text = `a,b\n${"yes,left\nno,right\nyes,right\n".repeat(300_000)}`;
  await upload(page, scratchFile("large.csv", text));
  await click(page, "Make the cross table");
  await click(page, "Swap rows and columns");
  await recordsWhere(page, (kinds) => kinds === "desk,input");
  const sizes = await page.evaluate(() => window.encrypted);
  assert.ok(sizes.reduce((sum, size) => sum + size) < 1.01 * text.length && Math.max(...sizes) < text.length / 3);
  await reload(page);
  await assertShows(page.locator("#answer"), /“b” and “a”.*900,000 cases/s);
});

test("the single file keeps its work too", async () => {
  const page = await visit(OFFLINE);
  await paste(page, HOUSETASKS);
  await reload(page);
  await assertShows(page.locator("#answer"), /Repairs/);
});

test("without storage or cryptography the page works, and says that it keeps nothing", async () => {
  const blockStorage = () => {
    const get = () => {
      throw new DOMException("Blocked", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage", "indexedDB"]) Object.defineProperty(window, name, { get });
  };
  const removeCryptography = () => delete Crypto.prototype.subtle;
  const fillStorage = () => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  };
  for (const hindrance of [blockStorage, removeCryptography, fillStorage]) {
    const page = await visit({ prepare: (context) => context.addInitScript(hindrance) });
    await paste(page, HOUSETASKS);
    await assertShows(page.locator("#answer"), /Repairs/);
    await assertShows(page.locator("footer"), /cannot keep your work/);
    assert.ok(await asksBeforeLeaving(page));
    await click(page, "日本語");
    await assertShows(page.locator("#answer"), /関連/);
  }
});

test("Back and Forward show each entry's own work, and the address holds a link only while it is unchanged", async () => {
  const page = await visit(CLIPBOARD);
  const go = async (step) => {
    await step;
    await settled(page);
    return page.locator("#answer").innerText();
  };
  await paste(page, HOUSETASKS);
  const link = await copyLink(page);
  await paste(page, SMALL);
  assert.match(await go(page.goto(link)), /Repairs/);
  assert.match(await go(page.goBack()), /Secretive/);
  await enter(page, "Rows' name", "Manner");
  assert.match(await go(page.goForward()), /Repairs/);
  assert.equal(page.url(), link);
  assert.ok(await asksBeforeLeaving(page));
  await enter(page, "Rows' name", "Task");
  assert.doesNotMatch(page.url(), /#/);
  await reload(page);
  assert.match(await go(page.goBack()), /“Manner”.*Secretive/s);
  assert.match(await go(page.goForward()), /“Task”.*Repairs/s);
});

test("the language is remembered, and switching it rewords the screen and reruns nothing", async () => {
  const page = await visit();
  await findElectionClasses(page);
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    window.reruns = [];
    Worker.prototype.postMessage = function (message, ...rest) {
      if (["open", "read", "analyse", "abandonJob"].includes(message.path?.[0])) window.reruns.push(message.path[0]);
      return postMessage.call(this, message, ...rest);
    };
  });
  const reruns = () => page.evaluate(() => window.reruns.splice(0));
  await click(page, "日本語");
  await assertShows(page.locator("#answer"), /3つのクラス/);
  await click(page, "English");
  assert.deepEqual(await reruns(), []);

  await holdTasks(page);
  await startLongRun(page);
  await reruns();
  await page.getByRole("button", { name: "日本語" }).click();
  await page.getByText("モデルを推定中…").waitFor();
  await page.getByRole("button", { name: "クラス数の比較" }).waitFor();
  assert.deepEqual(await reruns(), []);

  await click(page, "中止");
  await reruns();
  await click(page, "English");
  await assertShows(page.getByRole("alert"), /Cancelled/);
  assert.doesNotMatch(await page.locator("main").innerText(), /[ぁ-んァ-ン]/);
  assert.deepEqual(await reruns(), []);

  await paste(page, ",x,y\na,-3,2\nb,2,8");
  await click(page, "日本語");
  await assertShows(page.getByRole("alert"), /ください/);
  await reload(page);
  assert.equal(await page.locator("html").getAttribute("lang"), "ja");
  await assertShows(page, /最初から/);
});
