// A project can always be saved, and every export holds what was last typed.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  asksBeforeLeaving,
  assertShows,
  CLIPBOARD,
  choose,
  click,
  copied,
  enter,
  findElectionClasses,
  findSurveyClasses,
  fixture,
  fixturePath,
  HOUSETASKS,
  holdTasks,
  mixture,
  openEverySection,
  paste,
  saved,
  savedSettings,
  scratchFile,
  section,
  settled,
  startLongRun,
  tick,
  upload,
  useBrowser,
} from "./support.js";

const visit = useBrowser();

/** Types without Enter, and leaves the focus in the field. */
const type = (page, label, text) => page.getByLabel(label, { exact: true }).fill(text);

test("a project is saved during a fit, after Cancel, after an error and after a crash", async () => {
  const page = await visit({ workers: 1 });
  await findElectionClasses(page);
  await holdTasks(page);
  await startLongRun(page);
  assert.equal((await savedSettings(page)).classes.length, 20);
  await click(page, "Cancel");
  assert.equal((await savedSettings(page)).classes.length, 20);
  assert.ok(!(await asksBeforeLeaving(page)));

  await page.getByRole("button", { name: "Run again" }).click();
  await page.getByText("Fitting models…").waitFor();
  await page
    .workers()
    .at(-1)
    .evaluate(() => void setTimeout(close));
  await assertShows(page.getByRole("alert"), /lack of memory/);
  const project = JSON.parse(await saved(page, "Project file"));
  assert.equal(project.source.text, mixture("election"));

  await page.getByText("Expert settings").click();
  await enter(page, "Interval level (%)", "100");
  await assertShows(page.getByRole("alert"), /Interval level.*50.*99\.9/);
  assert.equal((await savedSettings(page)).level, 1);
  await click(page, "Report (HTML)");
  await assertShows(page.locator(".status"), /no such result to save/);
});

test("a project is saved before any analysis, with a doubt open, and with unreadable data", async () => {
  const page = await visit();
  await paste(page, mixture("gss82"));
  await tick(page, "PURPOSE", false);
  const other = await visit();
  await upload(other, scratchFile("early.latentable", await saved(page, "Project file")));
  assert.ok(!(await other.getByLabel("PURPOSE", { exact: true }).isChecked()));
  for (const text of [fixture("inputs/r05_likert_99_codes.csv"), fixture("inputs/c21_negative_count.csv")]) {
    await paste(page, text);
    await page.locator(".reading").getByRole("alert").waitFor();
    assert.equal(JSON.parse(await saved(page, "Project file")).source.text, text);
  }
});

test("a workbook is saved while its worker is busy, and the project offers no sheet that it lacks", async () => {
  const page = await visit();
  await upload(page, fixturePath("inputs/c24_report_with_cover.xlsx"));
  await page.getByLabel("Sheet", { exact: true }).waitFor();
  void page
    .workers()[0]
    .evaluate(() => {
      for (;;);
    })
    .catch(() => {});
  await type(page, "Rows' name", "Shop");
  const other = await visit();
  await upload(other, scratchFile("workbook.latentable", await saved(page, "Project file")));
  await assertShows(other.locator("#answer"), /“Shop”.*本店/s);
  assert.equal(await other.getByLabel("Sheet", { exact: true }).count(), 0);
});

test("a name that was just typed is in whatever is saved or copied next", async () => {
  const page = await visit(CLIPBOARD);
  await findSurveyClasses(page);
  const [answer, profiles, estimates] = [
    page.locator("#answer"),
    page.locator("#profiles"),
    await section(page, "estimates"),
  ];
  const exports = [
    () => saved(page, "Report (HTML)"),
    () => saved(page, "Project file"),
    () => saved(page, "Each row's class (CSV)"),
    () => saved(profiles, "SVG"),
    () => saved(estimates, "CSV"),
    () => copied(estimates, "Copy"),
    () => copied(answer, "Copy the text"),
  ];
  for (const [index, take] of exports.entries()) {
    await type(page, "Name of Class 1", `Typed${index}`);
    assert.match(String(await take()), new RegExp(`Typed${index}`));
    await settled(page);
  }
  await type(page, "Name of Class 1", "Shared");
  await page.getByRole("button", { name: "Share a link…" }).click();
  const other = await visit({ url: await page.getByLabel("Link", { exact: true }).inputValue() });
  assert.equal(await other.getByLabel("Name of Class 1").inputValue(), "Shared");
});

test("a setting, a prior or data that was just typed is in the report, even with a slow click on a phone", async () => {
  const page = await visit({ viewport: { width: 390, height: 800 } });
  await paste(page, ",x,y\na,8,2\nb,2,8");
  await click(page, "Change the analysis");
  await page.getByText("Expert settings").click();
  const report = async () => {
    const button = page.getByRole("button", { name: "Report (HTML)" });
    const [download] = await Promise.all([page.waitForEvent("download"), button.click({ delay: 300 })]);
    await settled(page);
    return readFileSync(await download.path(), "utf8");
  };
  await type(page, "Interval level (%)", "83");
  assert.match(await report(), /83%/);
  await type(page, "Or a table of pseudo-counts, such as last year's", ",x,y\na,1234,1\nb,1,1");
  assert.match(await report(), /1,?234/);
  await type(page, "Or a table of pseudo-counts, such as last year's", "");
  await page.locator("#data").focus();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type("77");
  assert.match(await report(), /889 cases/);
});

test("a report that is asked for during a fit waits for that fit", async () => {
  const page = await visit();
  await findElectionClasses(page, "1 to 2");
  await page.getByLabel("Numbers of classes to compare").selectOption({ label: "1 to 3" });
  assert.match(String(await saved(page, "Report (HTML)")), /-21,311\.536/);
});

test("the R script is offered only where there is one", async () => {
  const page = await visit();
  await findElectionClasses(page, "1 to 2");
  assert.match(String(await saved(page, "R script")), /poLCA/);
  await page.getByLabel(/^AGE/).check();
  await choose(page, "Numbers of classes to compare", "1");
  assert.equal(await page.getByRole("button", { name: "R script" }).count(), 0);
});

test("text and tables are copied where either way of copying is missing", async () => {
  const withoutCommand = () => (document.execCommand = () => false);
  const withoutInterface = () => delete window.ClipboardItem;
  for (const cripple of [withoutCommand, withoutInterface]) {
    const page = await visit(CLIPBOARD);
    await page.evaluate(cripple);
    await paste(page, HOUSETASKS);
    assert.match(await copied(page, "Copy the text"), /strong association/);
    assert.match(await copied(await section(page, "cells"), "Copy"), /Laundry\tWife\t156/);
    const html = await page.evaluate(async () =>
      (await (await navigator.clipboard.read({ unsanitized: ["text/html"] }))[0].getType("text/html")).text(),
    );
    assert.match(html, /<table.*Laundry/s);
  }
});

test("no chart has more pixels than iOS allows, on screen or saved", async () => {
  const page = await visit({ deviceScaleFactor: 3 });
  const rows = Array.from({ length: 120 }, (_, row) => `Row ${row},${20 + (row % 7) * 9},${80 - (row % 5) * 11},40`);
  await paste(page, `,x,y,z\n${rows.join("\n")}`);
  await openEverySection(page);
  const sizes = await page.locator("canvas").evaluateAll((all) => all.map(({ width, height }) => width * height));
  const png = await saved(page.locator("figure").nth(sizes.indexOf(Math.max(...sizes))), "PNG");
  for (const pixels of [Math.max(...sizes), png.readUInt32BE(16) * png.readUInt32BE(20)]) {
    assert.ok(pixels > 16e6 && pixels < 16.7e6, `${pixels} pixels`);
  }
});
