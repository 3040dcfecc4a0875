// "What was read": a summary, every decision with its undo, and the means to overrule the rest.

import type { Decision, Preview } from "#wasm/core.js";
import { change, retry } from "../../state/actions";
import { replaceReading, sidesOnScreen } from "../../state/reading";
import { preview, settings, unreadable } from "../../state/store";
import { t } from "../../text";
import { Fold, Select, useFirst } from "../fields";
import { Columns } from "./columns";
import { Filters } from "./filters";
import { FirstRows, Layout } from "./layout";
import { Levels } from "./levels";

function Notice({ decision, tone }: { decision: Decision; tone: "info" | "warning" }) {
  return (
    <div class={`note ${tone}`} role={tone === "warning" ? "alert" : undefined}>
      <div>
        <span>{decision.message} </span>
        <span class={decision.doubt ? "row" : undefined}>
          {decision.choices.map(({ label, settings }) => (
            <button
              key={label}
              type="button"
              class={decision.doubt ? undefined : "quiet"}
              onClick={() => replaceReading(settings)}
            >
              {label}
            </button>
          ))}
          {decision.code === "download" && (
            <button type="button" onClick={retry}>
              {t("Try again", "再試行")}
            </button>
          )}
        </span>
      </div>
    </div>
  );
}

function Sides({ read }: { read: Preview }) {
  const titles = [t("Rows", "行"), t("Columns", "列")];
  return sidesOnScreen(read, settings.value).map(
    ({ levels: key, side }, index) =>
      side && (
        <Fold
          key={key}
          title={t(`${titles[index]}: reorder, merge or leave out`, `${titles[index]}の並べ替え・統合・除外`)}
        >
          <Levels
            levels={side.levels}
            isOrdered={side.ordered}
            chosen={settings.value[key] ?? {}}
            onChange={(levels) => change({ [key]: levels })}
          />
        </Fold>
      ),
  );
}

export function Reading() {
  const read = preview.value;
  const [notices, more] = useFirst(read?.notices ?? [], 8);
  if (unreadable.value) {
    return (
      <section class="card reading stack">
        <h2>{t("This could not be read", "読み取れませんでした")}</h2>
        <Notice decision={unreadable.value} tone="warning" />
      </section>
    );
  }
  if (!read) return null;
  return (
    <section class="card reading stack">
      <h2>
        {t("What was read", "読み取った内容")}
        <span class="source">{read.summary}</span>
      </h2>
      {read.sheets.length > 1 && (
        <Select
          label={t("Sheet", "シート")}
          value={read.sheet}
          options={read.sheets.map((sheet) => [sheet, sheet])}
          onChange={(sheet) => replaceReading({ sheet })}
        />
      )}
      {notices.some((notice) => notice.doubt) && (
        <p>
          {t("Please answer first, since this changes the result.", "結果が変わるため、先に次の点を確認してください。")}
        </p>
      )}
      {notices.map((notice) => (
        <Notice key={notice.message} decision={notice} tone={notice.doubt ? "warning" : "info"} />
      ))}
      {more}
      <Fold title={t("Check or change how it was read", "読み取り方を確認・変更する")}>
        <FirstRows read={read} />
        <Layout read={read} />
        {read.shape === "counts" ? (
          <Sides read={read} />
        ) : (
          <>
            <Columns variables={read.variables} />
            <Filters variables={read.variables} />
          </>
        )}
      </Fold>
    </section>
  );
}
