import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertShows,
  cells,
  choose,
  click,
  enter,
  everything,
  findElectionClasses,
  fixture,
  fixturePath,
  mixture,
  openEverySection,
  paste,
  saved,
  section,
  settled,
  tick,
  upload,
  useBrowser,
} from "./support.js";

const visit = useBrowser();

test("default settings reach the published log-likelihoods", async () => {
  const page = await visit();
  for (const [name, row] of [
    ["carcinoma", /3 classes\s+recommended.*-293\.705/],
    ["gss82", /3 classes.*-2,754\.545/],
  ]) {
    await paste(page, mixture(name));
    await click(page, "Find hidden groups");
    await assertShows(page.locator("#models"), row);
  }
  await click(page, "Start again");
  await page.getByText("Old Faithful").click();
  await page.locator("#answer").waitFor();
  await settled(page);
  await assertShows(page.locator("#models"), /2 classes \(same spread\)\s+recommended.*-1,034\.002/);
});

test("from pasting the election survey to its classes compared by party, alike on one worker and on three", async () => {
  const results = [];
  for (const workers of [1, 3]) {
    const page = await visit({ workers });
    await findElectionClasses(page);
    await assertShows(page.locator("#models"), /3 classes\s+recommended.*-21,311\.536/);
    await tick(await section(page, "compare"), "PARTY");
    await page.getByText("Intervals and checks").click();
    await settled(page);
    await assertShows(page.locator("#compare"), /The classes differ by “PARTY”.*R-hat 1\.00.*25 cases with no value/s);
    await click(await section(page, "bootstrap"), "Run 99 replicates");
    await assertShows(page.locator("#bootstrap"), /0 of 99 replicates\s+≤0\.010/);
    assert.equal(page.workers().length, workers + 1);
    await openEverySection(page);
    results.push([
      await everything(page),
      await saved(page, "Each row's class (CSV)"),
      await saved(page, "Posterior draws (CSV)"),
    ]);
  }
  assert.deepEqual(results[0], results[1]);
});

test("covariates, means, other models and a pair's cross table are each a click away", async () => {
  const page = await visit();
  await findElectionClasses(page);
  await tick(await section(page, "compare"), "AGE");
  await page.getByText("Intervals and checks").click();
  await settled(page);
  await assertShows(page.locator("#compare"), /Mean AGE by class.*Differences between classes/s);
  const covariates = await section(page, "covariates");
  await tick(covariates, "PARTY");
  await assertShows(covariates, /classes stay as they are.*PARTY, for each 1 more/s);
  await click(covariates, "Refit with predictors");
  await assertShows(page.locator("#models"), /-20,609\.273/);
  assert.deepEqual((await cells(covariates))[2].slice(4), ["0.780", "0.0558"]);
  await choose(covariates, "Odds against", "Class 2");
  assert.equal((await cells(covariates))[2][4], "-0.780");
  for (const view of ["Answers", "Stacked bars", "Heat map"]) await click(page.locator("#profiles"), view);
  await click(page, "Try up to 6 classes");
  await page.getByRole("button", { name: "Show: 2 classes" }).click();
  await settled(page);
  await assertShows(page.locator("#answer"), /as 2 classes/);
  await (await section(page, "residuals"))
    .getByRole("button", { name: /^Cross table/ })
    .first()
    .click();
  await settled(page);
  await assertShows(page.locator("#answer"), /strong association between “[A-Z]+” and “[A-Z]+”/);
});

test("a sociologist goes from an SPSS file to named classes and a methods paragraph, in Japanese", async () => {
  const page = await visit({ locale: "ja-JP" });
  await upload(page, fixturePath("product/survey.sav"));
  await assertShows(page.getByRole("alert"), /weight/);
  await click(page, "ウェイトをかける");
  await click(page, "隠れたグループを探す");
  await assertShows(page.locator("#answer"), /2つのグループに分かれています.*5項目を評定尺度.*約536件に相当/s);
  await enter(page, "クラス1の名前", "地域志向");
  for (const column of ["地域", "年齢"]) await tick(await section(page, "compare"), column);
  await assertShows(
    page.locator("#compare"),
    /「地域」はクラスによって異なります.*「都市部」が60%.*最も高いのは「地域志向」.*クラス別の年齢の平均/s,
  );
  await tick(await section(page, "covariates"), "年齢");
  await assertShows(
    await section(page, "methods"),
    /サンドイッチ推定量.*Kish.*3ステップ.*ギブスサンプリング.*BCH.*「地域志向」は全体の59%を占め/s,
  );
  assert.match(
    String(await saved(page, "レポート（HTML）")),
    /<html lang="ja">.*survey\.sav · \d+年.*地域志向.*<svg.*層化や集落抽出/s,
  );
  assert.match(String(await saved(page, "各行のクラス（CSV）")), /P\(地域志向\)/);
});

test("a student pastes one column and sees two normals and how EM found them", async () => {
  const page = await visit();
  await paste(page, fixture("inputs/r20_one_column_no_header.tsv"));
  await assertShows(page.locator("#answer"), /fall into 2 separate groups.*The valley between the groups/s);
  await assertShows(page.locator("#profiles"), /fitted curves/);
  const search = await section(page, "search");
  const picture = () =>
    search
      .locator("canvas")
      .first()
      .evaluate((canvas) => canvas.toDataURL());
  const guess = await picture();
  await click(search, "5");
  await assertShows(search, /The curves after 5 steps/);
  assert.notEqual(await picture(), guess);
  await click(search.locator("figure").nth(1), "Table");
  const steps = (await cells(search)).slice(1);
  assert.deepEqual(steps.pop(), ["The step shown above", ...steps[5].slice(1)]);
  const climb = steps.map((row) => Number(row[2].replace(",", "")));
  assert.ok(climb.length > 5 && climb.every((value, step) => step === 0 || value >= climb[step - 1]));
});

test("new rows are classified, and an unseen level is named", async () => {
  const page = await visit();
  await paste(page, mixture("gss82"));
  await click(page, "Find hidden groups");
  const rows = await section(page, "rows");
  await rows
    .getByRole("textbox")
    .fill("PURPOSE,ACCURACY,UNDERSTA,COOPERAT\nGood,Mostly true,Good,Interested\nSuperb,Not true,Good,Interested");
  assert.match(
    String(await saved(rows, "Classify and save (CSV)")),
    /Interested,Class 1,0\.9\d+,.*\r\nSuperb,Not true,Good,Interested,Class \d/,
  );
  await assertShows(rows, /never seen “Superb”/);
});

test("names follow their classes through a change of items, and typing one keeps the others", async () => {
  const page = await visit();
  await findElectionClasses(page);
  await enter(page, "Name of Class 1", "Undecided");
  const praisesGore = (card) => assertShows(page.locator(".class").nth(card - 1), /G “1 Extremely well”/);
  await praisesGore(3);
  await enter(page, "Name of Class 3", "For Gore");
  await tick(page, "MORALG", false);
  const names = () => page.locator(".class input").evaluateAll((all) => all.map(({ value }) => value));
  assert.deepEqual(await names(), ["Undecided", "For Gore", ""]);
  await praisesGore(2);
  await assertShows(page.locator("#answer"), /changed since you named them/);
  await enter(page, "Name of Class 3", "For Bush");
  assert.deepEqual(await names(), ["Undecided", "For Gore", "For Bush"]);
  assert.doesNotMatch(await page.locator("#answer").innerText(), /changed since/);
  await click(page.locator("#answer"), "2");
  await assertShows(page.locator("#answer"), /as 2 classes/);
});

test("ratings stay ratings when an item is unticked, and a click repairs items that were taken as nominal", async () => {
  const page = await visit();
  await paste(page, mixture("election"));
  await tick(page, "PARTY", false);
  await click(page, "Find hidden groups");
  await assertShows(
    page.locator("#answer"),
    /differ by degree.*against \d\.\d\soverall.*12 items were treated as ratings/s,
  );
  await page.getByText("Expert settings").click();
  await choose(page, "Styles of using the scale's ends", "Everyone is alike");
  assert.doesNotMatch(await page.locator("#models").innerText(), /answering style/);
  const asRatings = await everything(page);
  await tick(page, "Use the order of ratings", false);
  await assertShows(page.locator("#answer"), /was not tested.*the order of their answers was not used/s);
  await click(page, "Treat them as ratings");
  assert.deepEqual(await everything(page), asRatings);
});
