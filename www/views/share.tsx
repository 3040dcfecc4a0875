// The share link, with what it holds.

import { useSignal } from "@preact/signals";
import type { Language, Refusal } from "#wasm/core.js";
import { askForExport } from "../effects/exports";
import { IS_SINGLE_FILE } from "../engine/modules";
import { refusal } from "../engine/refusal";
import { copyText } from "../save";
import type { Work } from "../state/model";
import { language, work } from "../state/store";
import { t } from "../text";

const NO_ADDRESS = refusal(
  "noAddress",
  "A file on your own disk has no address that others can open. Send the project file instead.",
  "オフライン版には他の人が開けるアドレスがありません。代わりにプロジェクトファイルを送ってください。",
);

interface Offer {
  madeFrom: Work;
  /** What the link holds, or why there is none. */
  explanation: Record<Language, string>;
  address?: string;
}

function refused({ en, ja }: Refusal): Offer {
  return { madeFrom: work.peek(), explanation: { en: en.message, ja: ja.message } };
}

async function makeOffer(): Promise<Offer> {
  if (IS_SINGLE_FILE) return refused(NO_ADDRESS);
  return askForExport("report", async (api, state) => {
    const en = await api.link("en");
    const ja = await api.link("ja");
    const address = `${location.origin}${location.pathname}#${en.fragment}`;
    return { madeFrom: state.work, explanation: { en: en.contents, ja: ja.contents }, address };
  }).catch(refused);
}

export function Share({ isOffered }: { isOffered: boolean }) {
  const made = useSignal<Offer | undefined>(undefined);
  // A link is for the data and settings that it was made from.
  const { input, settings } = made.value?.madeFrom ?? {};
  const offer = input === work.value.input && settings === work.value.settings ? made.value : undefined;
  const address = offer?.address;
  if (!isOffered) return null;
  return (
    <>
      <button type="button" onClick={async () => (made.value = await makeOffer())}>
        {t("Share a link…", "リンクで共有…")}
      </button>
      {offer && (
        <div class="share stack" role="status">
          <p>{offer.explanation[language.value]}</p>
          {address && (
            <>
              <p>
                {t("Anyone who has the link can read this.", "リンクを知っている人は誰でも、この内容を見られます。")}
              </p>
              <input
                readOnly
                autocomplete="off"
                value={address}
                aria-label={t("Link", "リンク")}
                onFocus={(event) => event.currentTarget.select()}
              />
              <button type="button" class="primary" onClick={() => copyText(Promise.resolve(address))}>
                {t("Copy link", "リンクをコピー")}
              </button>
            </>
          )}
        </div>
      )}
    </>
  );
}
