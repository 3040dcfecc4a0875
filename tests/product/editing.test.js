// One change carries along the settings that depend on it.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertShows,
  CLIPBOARD,
  choose,
  click,
  column,
  command,
  copied,
  enter,
  findElectionClasses,
  findSurveyClasses,
  HOUSETASKS,
  holdTasks,
  mixture,
  paste,
  pasteByKeys,
  savedSettings,
  scratchFile,
  section,
  settled,
  tick,
  upload,
  useBrowser,
} from "./support.js";

const visit = useBrowser();

test("a predictor or a compared column leaves when it becomes an item, unused or the weight", async () => {
  const page = await visit();
  await findElectionClasses(page, "1 to 2");
  for (const name of ["PARTY", "AGE", "EDUC"]) await tick(await section(page, "covariates"), name);
  for (const name of ["PARTY", "AGE"]) await tick(await section(page, "compare"), name);
  await tick(page.locator(".items"), "PARTY");
  let settings = await savedSettings(page);
  assert.deepEqual([settings.predictors, settings.compare], [["AGE", "EDUC"], ["AGE"]]);

  await click(page.locator("#covariates"), "Refit with predictors");
  await choose(await column(page, "AGE"), "Type", "Not used");
  settings = await savedSettings(page);
  assert.deepEqual([settings.covariates, settings.compare ?? []], [["EDUC"], []]);
  await choose(page, "Survey weight", "EDUC");
  assert.deepEqual((await savedSettings(page)).covariates ?? [], []);
  assert.equal(await page.locator(".failed").count(), 0);
});

test("an item leaves when it is not used, and moves to the other list when its type changes", async () => {
  const page = await visit();
  await paste(page, mixture("carcinoma"));
  await click(page, "Find hidden groups");
  await choose(page, "Numbers of classes to compare", "1 to 2");
  await tick(page.locator(".items"), "G", false);
  await choose(await column(page, "A"), "Type", "Not used");
  await assertShows(page.locator(".items"), /Items that define the groups \(5\)/);
  await choose(await column(page, "B"), "Type", "Numbers");
  const { categorical, numeric } = await savedSettings(page);
  assert.deepEqual([categorical, numeric], [["C", "D", "E", "F"], ["B"]]);
});

test("a side or the split column leaves the cross table when it is not used, and the other side stays", async () => {
  const page = await visit();
  await paste(page, mixture("gss82"));
  await click(page, "Make the cross table");
  await choose(page, "Split by", "UNDERSTA");
  await choose(await column(page, "UNDERSTA"), "Type", "Not used");
  assert.equal(await page.locator("#groups").count(), 0);
  await choose(await column(page, "PURPOSE"), "Type", "Not used");
  await assertShows(page.locator("#answer"), /between “COOPERAT” and “ACCURACY”/);
});

test("a row filter follows its levels when they are renamed, merged and restored", async () => {
  const page = await visit();
  await paste(page, mixture("gss82"));
  await click(page, "Make the cross table");
  const levels = await column(page, "COOPERAT");
  await choose(page, "Filter by", "COOPERAT");
  const filter = page.getByRole("group", { name: "COOPERAT" });
  await tick(filter, "Interested", false);
  const assertKept = async (labels, cases = 194) => {
    assert.deepEqual((await filter.locator("label:has(:checked)").allInnerTexts()).sort(), labels);
    await assertShows(page.locator("#answer"), new RegExp(`${cases} cases`));
  };
  await enter(levels, "Name of Cooperative", "Helpful");
  await assertKept(["Helpful", "Impatient"]);
  await enter(levels, "Name of Helpful", "Willing");
  await enter(levels, "Name of Impatient", "Willing");
  await assertKept(["Willing"]);
  await click(levels, "Restore the levels");
  await assertKept(["Cooperative", "Impatient"]);
  await enter(levels, "Name of Interested", "Helpful");
  await assertKept(["Cooperative", "Impatient"]);
  await enter(levels, "Name of Impatient", "Helpful");
  await assertKept(["Cooperative", "Helpful"], "1,202");
});

test("cancelling a longer bootstrap leaves the finished one", async () => {
  const page = await visit();
  await findSurveyClasses(page);
  const bootstrap = await section(page, "bootstrap");
  await click(bootstrap, "Run 99 replicates");
  const finished = await bootstrap.innerText();
  assert.match(finished, /of 99 replicates/);
  await holdTasks(page);
  await bootstrap.getByRole("button", { name: "Run 499 replicates" }).click();
  await page.getByText("Running the bootstrap…").waitFor();
  await click(page, "Cancel");
  assert.equal(await bootstrap.innerText(), finished);
});

test("a paste replaces the data, and Ctrl+Z takes it back", async () => {
  const page = await visit(CLIPBOARD);
  const [box, first, second] = [page.locator("#data"), "\tx\ty\na\t55\t12\nb\t20\t55", "\tu\tv\nc\t1\t9\nd\t9\t1"];
  const press = async (keys) => {
    await page.keyboard.press(keys);
    await settled(page);
    return box.inputValue();
  };
  await box.focus();
  await pasteByKeys(page, first);
  await press("ControlOrMeta+a");
  await press("Delete");
  await pasteByKeys(page, second);
  assert.equal(await press("ControlOrMeta+z"), "");
  assert.equal(await press("ControlOrMeta+z"), first);
  await assertShows(page.locator("#answer"), /142 cases/);
  await press("ControlOrMeta+Shift+z");
  assert.equal(await press("ControlOrMeta+Shift+z"), second);
  await box.blur();
  await pasteByKeys(page, first);
  assert.equal(await press("ControlOrMeta+z"), second);
});

test("one pasted cell replaces the cell at the caret or the selection, and keeps the settings", async () => {
  const page = await visit(CLIPBOARD);
  const box = page.locator("#data");
  const table = ',x,y\n"a, or so",55,12\nb,20,55';
  await paste(page, table);
  await enter(page, "Rows' name", "Arm");
  for (const [start, end, expected] of [
    [table.length, table.length, ',x,y\n"a, or so",55,12\nb,20,42'],
    [17, 17, ',x,y\n"a, or so",42,12\nb,20,55'],
    [19, 21, ',x,y\n"a, or so",55,42\nb,20,55'],
    [10, 10, ",x,y\n42,55,12\nb,20,55"],
  ]) {
    await box.focus();
    await box.evaluate((box, range) => box.setSelectionRange(...range), [start, end]);
    await pasteByKeys(page, "42\r\n");
    assert.equal(await box.inputValue(), expected);
    assert.equal(await page.getByLabel("Rows' name").inputValue(), "Arm");
    await page.keyboard.press("ControlOrMeta+z");
    await settled(page);
    assert.equal(await box.inputValue(), table);
  }
});

test("after a swap the name fields and the level editors are those of the rows and columns on screen", async () => {
  const page = await visit();
  await paste(page, HOUSETASKS);
  await enter(page, "Rows' name", "Task");
  await click(page, "Swap rows and columns");
  assert.equal(await page.getByLabel("Columns' name").inputValue(), "Task");
  await enter(page, "Rows' name", "Who");
  await assertShows(page.locator("#answer"), /between “Who” and “Task”/);
  await page.getByText("Check or change how it was read").click();
  await page.getByText("Rows: reorder, merge or leave out").click();
  await page.getByLabel("Name of Wife").waitFor();
  assert.equal(await page.getByLabel("Name of Laundry").count(), 0);
});

test("two classes cannot share a name, and the copied answer names every class", async () => {
  const page = await visit(CLIPBOARD);
  await findSurveyClasses(page);
  await enter(page, "Name of Class 1", "Believers");
  await enter(page, "Name of Class 2", "believers ");
  assert.equal(await page.getByLabel("Name of Class 2").inputValue(), "believers (2)");
  await assertShows(page.locator(".class").nth(1).getByRole("alert"), /Another class is called “believers”/);
  await enter(page, "Name of Class 2", "Class 3");
  assert.match(
    await copied(page, "Copy the text"),
    /\nBelievers \(\d+.*\n[▲▼] .*\nClass 3 \(2\) \(\d+.*\nClass 3 \(\d+/s,
  );
});

test("a count item of a project stays a count while others are ticked, and goes when it is unticked", async () => {
  const text = `visits,calls,paid\n${Array.from({ length: 90 }, (_, row) => `${row % 23},${(row * 7) % 19},${row % 2 ? "yes" : "no"}`).join("\n")}`;
  const settings = { analysis: "classes", families: { visits: "count", calls: "count" }, classes: [1, 2] };
  const project = command("export", "project", scratchFile("counts.csv", text), "--settings", JSON.stringify(settings));
  const page = await visit();
  await upload(page, scratchFile("counts.latentable", project.stdout));
  await tick(page.locator(".items"), "paid");
  await tick(page.locator(".items"), "calls (number)", false);
  await assertShows(page.locator(".items"), /Items that define the groups \(2\)/);
  assert.deepEqual((await savedSettings(page)).families, { visits: "count" });
});
