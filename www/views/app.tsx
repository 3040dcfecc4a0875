// The page's frame.

import type { Language } from "#wasm/core.js";
import { undo } from "../state/actions";
import { canUndo, dispatch, hasDoubts, input, language, preview, settings } from "../state/store";
import { t } from "../text";
import { Switch } from "./fields";
import { Footer } from "./footer";
import { DataBox, Examples } from "./input";
import { Reading } from "./reading/reading";
import { Results } from "./results/results";
import { Proposals, Setup } from "./setup/setup";
import { Status } from "./status";
import { TakeAway } from "./take-away";

export function App() {
  const hasInput = input.value !== undefined;
  const isReady = preview.value !== undefined && !hasDoubts.value;
  const isAnalysed = isReady && settings.value.analysis !== "describe";
  return (
    <>
      <header class="top">
        <h1>Latentable</h1>
        {canUndo.value && (
          <button type="button" class="quiet" onClick={undo}>
            {t("↶ Undo", "↶ 元に戻す")}
          </button>
        )}
        <Switch<Language>
          label={t("Language", "言語")}
          value={language.value}
          options={[
            ["en", "English"],
            ["ja", "日本語"],
          ]}
          onChange={(language) => dispatch({ type: "languageChosen", language })}
        />
      </header>
      <main class={hasInput ? "workspace" : "start"}>
        {!hasInput && (
          <div class="intro">
            <h2>{t("Paste a table. See what is in it.", "表を貼り付けるだけで、中身がわかる。")}</h2>
            <p>
              {t(
                "Find the cells that stand out in a cross table, and the hidden groups behind survey answers or measurements.",
                "分割表の中で目立つセルや、アンケートの回答・測定値の背後にある隠れたグループを見つけます。",
              )}
            </p>
          </div>
        )}
        <div class="side">
          <DataBox />
          {isAnalysed && <Setup />}
          {hasInput && <TakeAway isAnalysed={isAnalysed} />}
        </div>
        {hasInput ? (
          <div class="content">
            <Reading />
            {isAnalysed ? <Results /> : isReady && <Proposals />}
          </div>
        ) : (
          <Examples />
        )}
      </main>
      <Footer />
      <Status />
    </>
  );
}
