import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { inflateSync } from "node:zlib";
import { root } from "../../scripts/shell.js";
import {
  asksBeforeLeaving,
  assertShows,
  CLIPBOARD,
  click,
  copyLink,
  enter,
  everything,
  findElectionClasses,
  fixturePath,
  HOUSETASKS,
  mixture,
  OFFLINE,
  openEverySection,
  paste,
  saved,
  scratchFile,
  section,
  settled,
  tick,
  upload,
  useBrowser,
} from "./support.js";

const visit = useBrowser();

const withContacts = mixture("gss82")
  .trim()
  .split("\n")
  .map((line, row) => (row ? `${1000 + row},p${row}@example.org,${line}` : `id,email,${line}`))
  .join("\n");

test("a link gives the same numbers in a fresh profile, and holds only the columns in use", async () => {
  for (const start of ["Find hidden groups", "Make the cross table"]) {
    const page = await visit(CLIPBOARD);
    await paste(page, withContacts);
    await tick(page, "COOPERAT", false);
    await click(page, start);
    await openEverySection(page);
    const link = await copyLink(page);
    assert.doesNotMatch(
      String(inflateSync(Buffer.from(link.split(/#v\d+\./)[1], "base64url"))),
      /email|example\.org|"id|COOPERAT/,
    );
    assert.deepEqual(await page.evaluate(() => [location.hash, localStorage.length, document.cookie]), ["", 0, ""]);

    const other = await visit({ url: link });
    await settled(other);
    await openEverySection(other);
    // These two list the columns that the link leaves out.
    for (const each of [page, other])
      await each.locator("#compare, #covariates").evaluateAll((all) => all.map((one) => one.remove()));
    assert.deepEqual(await everything(other), await everything(page));
  }
});

test("a cut link and an overlong one each get a message", async () => {
  const page = await visit(CLIPBOARD);
  await paste(page, HOUSETASKS);
  const cut = await visit({ url: (await copyLink(page)).slice(0, -20) });
  await settled(cut);
  await assertShows(cut, /link is damaged/);
  await paste(page, `x\n${Array.from({ length: 6000 }, (_, row) => (row % 2) * 9 + Math.sin(row)).join("\n")}`);
  await click(page, "Share a link…");
  await assertShows(page.locator(".share"), /too large for a link.*project file/);
});

test("a project round-trips, leaving with unsaved work asks, and new data can be undone", async () => {
  const page = await visit();
  await findElectionClasses(page);
  await enter(page, "Name of Class 2", "Bush's fans");
  const before = await everything(page);
  assert.ok(await asksBeforeLeaving(page));
  const project = scratchFile("saved.latentable", await saved(page, "Project file"));
  assert.ok(!(await asksBeforeLeaving(page)));

  const other = await visit();
  await upload(other, project);
  assert.deepEqual(await everything(other), before);
  await enter(other, "Name of Class 1", "Named after opening");
  await upload(other, fixturePath("stored/v1.latentable"));
  await click(other, "↶ Undo");
  assert.equal(await other.getByLabel("Name of Class 1").inputValue(), "Named after opening");
  await paste(page, HOUSETASKS);
  await click(page, "↶ Undo");
  assert.deepEqual(await everything(page), before);
  assert.equal(await page.getByLabel("Name of Class 2").inputValue(), "Bush's fans");
});

test("labels stay text in the page, the clipboard, CSV, SVG and the report", async () => {
  const page = await visit(CLIPBOARD);
  await paste(page, ",<b>x</b>,=1+1\n<img src=x>,30,10\n@日本語,10,30");
  const table = await section(page, "cells");
  await assertShows(table, /<img src=x>\s+<b>x<\/b>/);
  assert.equal(await page.locator("main b, main img").count(), 0);
  assert.match(String(await saved(table, "CSV")), /^\uFEFFRow,.*\r\n'@日本語,'=1\+1,30,/s);
  await click(table, "Copy");
  const html = await page.evaluate(async () =>
    (await (await navigator.clipboard.read({ unsanitized: ["text/html"] }))[0].getType("text/html")).text(),
  );
  assert.match(html, /<table.*&lt;b&gt;x&lt;\/b&gt;.*'=1\+1/s);
  for (const file of [await saved(page.locator("#answer"), "SVG"), await saved(page, "Report (HTML)")].map(String)) {
    assert.ok(file.includes("&lt;b&gt;x&lt;/b&gt;") && !/<b>|<img/.test(file));
  }
});

test("the single file reads xlsx and Shift_JIS and runs both analyses with the network off", async () => {
  const page = await visit(OFFLINE);
  await upload(page, fixturePath("inputs/c24_report_with_cover.xlsx"));
  await assertShows(page.locator("#answer"), /association.*本店/s);
  await upload(page, fixturePath("inputs/r10_kana_widths_cp932.csv"));
  await assertShows(page, /購入場所/);
  await paste(page, mixture("carcinoma"));
  await click(page, "Find hidden groups");
  await assertShows(page.locator("#models"), /-293\.705/);
  await click(page, "Share a link…");
  await assertShows(page.locator(".share"), /project file instead/);
});

test("the single file's examples work", async () => {
  const page = await visit(OFFLINE);
  for (const [example, answer] of [
    ["Household tasks", /strong association/],
    ["Election survey", /differ by degree.*2 sliding scales/s],
    ["Old Faithful", /fall into 2 separate groups/],
  ]) {
    await page.getByText(example).click();
    await page.locator("#answer").waitFor();
    await settled(page);
    await assertShows(page.locator("#answer"), answer);
    await click(page, "Start again");
  }
});

test("the footer gives the single file under its own name, and both pages offer the notices", async () => {
  const page = await visit();
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download for offline").click()]);
  assert.equal(download.suggestedFilename(), "latentable.html");
  const [notices] = await Promise.all([
    page.waitForEvent("popup"),
    page.getByText("Licences and data credits").click(),
  ]);
  await assertShows(notices, /idb-keyval/);
  const offered = String(await saved(await visit(OFFLINE), "Licences and data credits"));
  assert.equal(offered.trim(), readFileSync(join(root, "dist", "NOTICES.txt"), "utf8").trim());
});

test("axe finds nothing serious, light or dark, wide or narrow, and nothing overflows", async () => {
  const axe = readFileSync(createRequire(import.meta.url).resolve("axe-core"), "utf8");
  for (const options of [{ colorScheme: "light" }, { colorScheme: "dark", viewport: { width: 390, height: 800 } }]) {
    const page = await visit(options);
    await page.evaluate(axe);
    const check = async () => {
      const { violations } = await page.evaluate(() => window.axe.run());
      const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
      assert.deepEqual(
        serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        [],
      );
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    };
    await check();
    await paste(page, ",x,y\na,8,2\nb,2,8");
    await openEverySection(page);
    await check();
    await paste(page, mixture("cheating"));
    await tick(page, "GPA", false);
    await page.getByText("Check or change how it was read").click();
    await page.locator(".columns summary").first().click();
    await check();
    await click(page, "Find hidden groups");
    if (await page.getByText("Change the analysis").isVisible()) await click(page, "Change the analysis");
    await page.getByText("Expert settings").click();
    await openEverySection(page);
    await check();
  }
});

test("an example and its details can be reached by keyboard alone", async () => {
  const page = await visit();
  const press = async (text) => {
    for (
      let tabs = 0;
      tabs < 60 && !(await page.evaluate(() => document.activeElement.textContent))?.startsWith(text);
      tabs++
    )
      await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await page.locator("#answer").waitFor();
    await settled(page);
  };
  await press("Household tasks");
  await press("One cell, closely");
  await assertShows(page.locator("#cell"), /Repairs × Husband has 160 cases/);
});
