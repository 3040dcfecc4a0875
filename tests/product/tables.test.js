import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertShows,
  cells,
  choose,
  click,
  copied,
  enter,
  everything,
  fixture,
  fixturePath,
  HOUSETASKS,
  mixture,
  openEverySection,
  paste,
  saved,
  section,
  settled,
  TABLES,
  tick,
  upload,
  useBrowser,
} from "./support.js";

const visit = useBrowser();

test("pasted counts are answered with no click, and the gaps are the exact ones or the article's", async () => {
  const page = await visit();
  await paste(page, HOUSETASKS);
  await assertShows(page.locator("#answer"), /strong association.*“Repairs”, “Husband” makes up 97%/s);
  const assertGaps = async (expected) => {
    for (const [index, row] of (await cells(await section(page, "cells"))).slice(1).entries()) {
      const [lower, upper] = row[7].slice(1, -1).split(", ").map(Number);
      assert.ok(Math.abs(Number(row[6]) - 100 * expected.mean.flat()[index]) < 0.11, row.join(" "));
      assert.ok(Math.abs(upper - lower - 329 * expected.sd.flat()[index]) < 0.2, row.join(" "));
    }
  };
  await assertGaps(TABLES.housetasks.coherent_diff.exact);
  await page.getByText("Expert settings").click();
  await tick(page, "Estimate the margins separately (overstates the uncertainty)");
  await assertGaps(TABLES.housetasks.separate_diff_exact);
});

test("an analyst gets one sentence and one chart from a pivot table of mutual ratings", async () => {
  const page = await visit({ permissions: ["clipboard-read", "clipboard-write"] });
  await paste(page, fixture("inputs/c18_numeric_labels.tsv"));
  await assertShows(page.locator("#answer"), /association between.*the higher one is, the higher the other/s);
  await enter(page, "Rows' name", "Her rating");
  await enter(page, "Columns' name", "His rating");
  await assertShows(
    page.locator("#answer"),
    /between “Her rating” and “His rating”.*Where “Her rating” is 0, “His rating” is 1 in 35%/s,
  );
  assert.match(await copied(page, "Copy the text"), /^There is a \w+ association between “Her/);
  const png = await saved(page.locator("#answer"), "PNG");
  assert.deepEqual([png.subarray(1, 4).toString(), png.readUInt32BE(16)], ["PNG", 2280]);
  const orangeInLastCorner = await page.locator("#answer canvas").evaluate((canvas) => {
    const [red, , blue] = canvas.getContext("2d").getImageData(canvas.width - 8, canvas.height - 8, 1, 1).data;
    return red > blue + 50;
  });
  assert.ok(orangeInLastCorner, "the top ratings' cell is shaded as more than expected");
});

test("bad input gets its cause, and the text stays", async () => {
  const page = await visit();
  const cases = [
    [" \n \n ", /empty|nothing/i],
    ["Dear all,\nplease find the table attached.\nIt has the numbers that we spoke about.", /table/],
    [fixture("inputs/c21_negative_count.csv"), /Hillside.*-3|-3.*Hillside/],
    ["80,20", /at least two levels/],
    [`colour\n${"red\nblue\n".repeat(9)}`, /needs two columns/],
  ];
  for (const [text, cause] of cases) {
    await paste(page, text);
    await assertShows(page.locator(".content"), cause);
    assert.equal(await page.locator("#data").inputValue(), text.replaceAll("\r", ""));
  }
});

test("every number and chart follows the prior, the design and the order of rows", async () => {
  const page = await visit();
  await paste(page, ",x,y\na,8,2\nb,2,8");
  await openEverySection(page);
  const first = await everything(page);
  await assertShows(page.locator("#classical"), /Fisher's exact test\s+–\s+–\s+0\.023.*Bayes factor\s+22\.7/s);
  await assertShows(page.locator("#contrast"), /Odds ratio/);
  await assertShows(page.locator("#summary"), /R-hat\s+Bulk ESS\s+Tail ESS/);
  await page.getByText("Expert settings").click();
  await enter(page, "Prior: pseudo-count for each cell", "10");
  await assertShows(page.locator("#answer"), /A prior is in force/);
  assert.match((await cells(page.locator("#cells")))[1][5], /^(29\.[89]|30\.[012])%/);
  assert.notEqual((await everything(page))[2], first[2]);
  await enter(page, "Or a table of pseudo-counts, such as last year's", ",y,x\nb,5,5\na,10,40");
  assert.match((await cells(page.locator("#cells")))[1][5], /^(59\.[89]|60\.[012])%/);
  await click(page, "↶ Undo");
  await click(page, "↶ Undo");
  assert.deepEqual(await everything(page), first);
  await choose(page, "How was the data collected?", "A set number for each row");
  assert.match((await cells(page.locator("#cells")))[1][4], /^7[78]\.\d%/);
  await page.getByText("Check or change how it was read").click();
  await page.getByText("Rows: reorder, merge or leave out").click();
  await click(page, "Move b up");
  assert.deepEqual((await cells(page.locator("#cells")))[1].slice(0, 3), ["b", "x", "2"]);
});

test("a click on a cell opens its posterior", async () => {
  const page = await visit();
  await paste(page, HOUSETASKS);
  await page.locator("#answer canvas").click({ position: { x: 130, y: 70 } });
  await settled(page);
  await assertShows(page.locator("#cell"), /Laundry × Wife has 156 cases/);
  await enter(page, "Smallest gap that matters (points)", "9");
  await assertShows(page.locator("#cell"), /is over 9 is under 0\.1%/);
});

test("records can be crossed, split, scanned, merged and filtered", async () => {
  const page = await visit();
  await paste(page, mixture("gss82"));
  await click(page, "Make the cross table");
  await assertShows(page.locator("#answer"), /between “PURPOSE” and “ACCURACY”/);
  await choose(page, "Split by", "UNDERSTA");
  assert.equal(await page.locator("#groups canvas").count(), 2);
  await tick(page, "Compare “PURPOSE” with every other column");
  await assertShows(page.locator("#scan"), /with 2 of the 3 other columns/);
  await page.getByRole("button", { name: /^Open: UNDERSTA/ }).click();
  await settled(page);
  await assertShows(page.locator("#answer"), /between “PURPOSE” and “UNDERSTA”/);
  await click(page, "↶ Undo");
  await page.getByText("Check or change how it was read").click();
  await page.locator(".columns summary", { hasText: "PURPOSE" }).click();
  await page.getByLabel("Name of Depends").fill("Good");
  await page.keyboard.press("Enter");
  await settled(page);
  await assertShows(page.locator("#answer"), /58\.0% in “Good” against 17\.9% in “Waste of time”/);
  await choose(page, "Filter by", "COOPERAT");
  await tick(page, "Interested", false);
  await assertShows(page.locator("#answer"), /With 194 cases/);
});

test("a decision can be undone, and a doubt is asked before anything runs", async () => {
  const page = await visit();
  await paste(page, "8,2,10\n2,8,10\n10,10,20");
  await assertShows(page.locator(".reading"), /2 × 2/);
  await page
    .locator(".reading .note", { hasText: /total|sum/i })
    .getByRole("button")
    .first()
    .click();
  await settled(page);
  await assertShows(page.locator(".reading"), /3 × 3/);

  await upload(page, fixturePath("inputs/r05_likert_99_codes.csv"));
  await assertShows(page.getByRole("alert"), /99/);
  assert.equal(await page.getByRole("button", { name: "Find hidden groups" }).count(), 0);
  await page.getByRole("alert").getByRole("button").first().click();
  await click(page, "Make the cross table");
  await assertShows(page.locator("#answer"), /Left out 1\d cases with a blank/);
});

test("on a phone the settings are folded above the answer", async () => {
  const page = await visit({ viewport: { width: 390, height: 800 } });
  await paste(page, HOUSETASKS);
  assert.ok((await page.locator(".headline").boundingBox()).y < 600);
  await click(page, "Change the analysis");
  await enter(page, "Rows' name", "Task");
  await assertShows(page.locator("#answer"), /between “Task”/);
});
