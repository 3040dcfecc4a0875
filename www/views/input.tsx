// Where data comes in: the text box, a file or an example.

import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { type Example, examples } from "../examples";
import { say } from "../save";
import { clear, editText, openFile, openText } from "../state/actions";
import { input } from "../state/store";
import { t } from "../text";

const TYPING_PAUSE = 600;

export function DataBox() {
  const draft = useSignal<string | undefined>(undefined);
  const pause = useRef<ReturnType<typeof setTimeout> | undefined>(undefined);
  const picker = useRef<HTMLInputElement>(null);
  const shown = draft.value ?? input.value?.text ?? "";
  const finish = (text: string) => {
    draft.value = undefined;
    editText(text);
  };
  const type = (text: string) => {
    clearTimeout(pause.current);
    // A whole table at once is read at once; keystrokes wait for a pause.
    if (Math.abs(text.length - shown.length) > 4) return finish(text);
    draft.value = text;
    pause.current = setTimeout(() => finish(text), TYPING_PAUSE);
  };
  const hint = input.value?.name
    ? t("Paste here to replace the data.", "ここに貼り付けるとデータを置き換えます。")
    : t(
        "Paste from Excel or Google Sheets: a table of counts, or one row for each person.",
        "ExcelやGoogleスプレッドシートから貼り付けてください。集計済みの表でも、1人1行のデータでもかまいません。",
      );
  return (
    <section class="card data-box stack">
      <h2>
        <label for="data">{t("Data", "データ")}</label>
        {input.value?.name && <span class="source">{input.value.name}</span>}
      </h2>
      <textarea
        id="data"
        value={shown}
        placeholder={hint}
        spellcheck={false}
        autocomplete="off"
        onInput={(event) => type(event.currentTarget.value)}
      />
      <div class="row">
        <button type="button" onClick={() => picker.current?.click()}>
          {t("Open a file…", "ファイルを開く…")}
        </button>
        {input.value ? (
          <button type="button" class="quiet" onClick={clear}>
            {t("Start again", "最初から")}
          </button>
        ) : (
          <span class="hint">
            {t(
              "or drop one here: CSV, Excel, ODS, SPSS, Stata, or a saved project",
              "またはここにドロップ（CSV、Excel、ODS、SPSS、Stata、保存したプロジェクト）",
            )}
          </span>
        )}
        <input
          ref={picker}
          type="file"
          hidden
          onChange={({ currentTarget }) => {
            const file = currentTarget.files?.[0];
            if (file) openFile(file);
            currentTarget.value = "";
          }}
        />
      </div>
    </section>
  );
}

function open({ load, settings, title }: Example): void {
  load().then(
    (file) => openText(file.default, settings, title),
    () => say(t("The example could not be downloaded.", "例をダウンロードできませんでした。")),
  );
}

export function Examples() {
  return (
    <section class="examples">
      <h2>{t("Or try an example", "例で試す")}</h2>
      <div>
        {examples().map((example) => (
          <button key={example.title} type="button" onClick={() => open(example)}>
            <strong>{example.title}</strong>
            <span>{example.question}</span>
          </button>
        ))}
      </div>
    </section>
  );
}
