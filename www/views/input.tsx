// Where data comes in: the text box, a file or an example.

import { useRef } from "preact/hooks";
import { type Example, examples } from "../examples";
import { say } from "../save";
import { clear, editText, openExample, openFile } from "../state/actions";
import { textInBox } from "../state/input";
import { input } from "../state/store";
import { nameOf, t } from "../text";
import { finishTyping, useTyping } from "./typing";

const TYPING_PAUSE = 600;

export function DataBox() {
  const [shown, typeText] = useTyping(textInBox(input.value), editText);
  const pause = useRef<ReturnType<typeof setTimeout> | undefined>(undefined);
  const picker = useRef<HTMLInputElement>(null);
  const name = nameOf(input.value);
  const type = (box: HTMLTextAreaElement) => {
    clearTimeout(pause.current);
    typeText(box.value);
    // A whole table at once is read at once; keystrokes wait for a pause.
    if (Math.abs(box.value.length - shown.length) > 4) return finishTyping();
    pause.current = setTimeout(() => box === document.activeElement && finishTyping(), TYPING_PAUSE);
  };
  const hint = name
    ? t("Paste here to replace the data.", "ここに貼り付けるとデータを置き換えます。")
    : t(
        "Paste from Excel or Google Sheets: a table of counts, or one row for each person.",
        "ExcelやGoogleスプレッドシートから貼り付けてください。集計済みの表でも、1人1行のデータでもかまいません。",
      );
  return (
    <section class="card data-box stack">
      <h2>
        <label for="data">{t("Data", "データ")}</label>
        {name && <span class="source">{name}</span>}
      </h2>
      <textarea
        id="data"
        value={shown}
        placeholder={hint}
        spellcheck={false}
        autocomplete="off"
        onInput={(event) => type(event.currentTarget)}
        onBlur={finishTyping}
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
    (file) => openExample(file.default, settings, title),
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
