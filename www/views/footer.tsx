// What happens to the user's data, the offline file, and the notices.

import { IS_SINGLE_FILE } from "../engine/modules";
import { download } from "../save";
import { canKeep, canUndo, dispatch, input } from "../state/store";
import { t } from "../text";

function erase(): void {
  const question = t(
    "Erase the data, the settings and the Undo history from this tab? This cannot be undone.",
    "このタブのデータ・設定・「元に戻す」の履歴を消去しますか？この操作は取り消せません。",
  );
  if (confirm(question)) dispatch({ type: "erased" });
}

function Notices() {
  const label = t("Licences and data credits", "ライセンスとデータの出典");
  if (!IS_SINGLE_FILE) {
    return (
      <a href="NOTICES.txt" target="_blank" rel="noopener">
        {label}
      </a>
    );
  }
  const save = () => download(document.getElementById("notices")?.textContent ?? "", "NOTICES", "txt");
  return (
    <button type="button" class="quiet" onClick={save}>
      {label}
    </button>
  );
}

export function Footer() {
  return (
    <footer>
      <p>
        {t(
          "Your data stays in this browser. Nothing is uploaded. ",
          "データはこのブラウザの中だけで処理され、送信されません。",
        )}
        {canKeep.value
          ? t(
              "Your work is kept, encrypted, until you close this tab.",
              "作業内容は、このタブを閉じるまで暗号化して保持されます。",
            )
          : t(
              "This browser cannot keep your work over a reload, so save a project file.",
              "このブラウザでは再読み込みすると作業内容が失われます。プロジェクトファイルを保存してください。",
            )}
      </p>
      <div>
        {(input.value || canUndo.value) && (
          <button type="button" class="quiet" onClick={erase}>
            {t("Erase my work now", "作業内容をいま消去")}
          </button>
        )}
        {!IS_SINGLE_FILE && (
          <a href="latentable.html" download="latentable.html">
            {t("Download for offline use", "オフライン版をダウンロード")}
          </a>
        )}
        <Notices />
      </div>
    </footer>
  );
}
