// Each row's class as a download, and the same for rows that the model has not seen.

import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Refusal } from "#wasm/core.js";
import { askForExport } from "../../effects/exports";
import { download } from "../../save";
import { language } from "../../state/store";
import { t } from "../../text";
import { SaveButton } from "../take-away";

export function NewRows() {
  const box = useRef<HTMLTextAreaElement>(null);
  const notices = useSignal<{ message: string }[]>([]);
  const classify = async () => {
    const text = box.current?.value ?? "";
    const result = await askForExport("rows", (api, { language }) => api.classify(text, language));
    notices.value = result.notices;
    download(result.file, "latentable-new-rows", "csv");
  };
  return (
    <>
      <div class="row">
        <SaveButton kind="rows" />
      </div>
      <label class="field">
        <span>
          {t(
            "Classify new rows: paste them with the same headers",
            "新しい行を分類する: 同じ見出しをつけて貼り付けてください",
          )}
        </span>
        <textarea ref={box} spellcheck={false} autocomplete="off" />
      </label>
      <div class="row">
        <button
          type="button"
          onClick={() => classify().catch((refusal: Refusal) => (notices.value = [refusal[language.peek()]]))}
        >
          {t("Classify and save (CSV)", "分類して保存（CSV）")}
        </button>
      </div>
      {notices.value.map(({ message }) => (
        <div key={message} class="note warning" role="alert">
          <p>{message}</p>
        </div>
      ))}
    </>
  );
}
