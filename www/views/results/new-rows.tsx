// Each row's class as a download, and the same for rows that the model has not seen.

import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { download } from "../../save";
import { ask } from "../../state/engine";
import { exportable } from "../../state/store";
import { t } from "../../text";
import { SaveButton } from "../take-away";

export function NewRows() {
  const box = useRef<HTMLTextAreaElement>(null);
  const notices = useSignal<{ message: string }[]>([]);
  const classify = async () => {
    const text = box.current?.value ?? "";
    const result = await ask((api) => api.classify(text));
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
        <textarea ref={box} spellcheck={false} />
      </label>
      <div class="row">
        <button
          type="button"
          disabled={!exportable.value.includes("rows")}
          onClick={() => classify().catch((refusal) => (notices.value = [refusal]))}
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
