import { render } from "preact";
import { isUnsaved, openFile, openLink, openText } from "./state/actions";
import { App } from "./views/app";
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/results.css";

function followAddress(): void {
  if (/^#v\d/.test(location.hash)) openLink(location.hash.slice(1));
}

addEventListener("hashchange", followAddress);
addEventListener("beforeunload", (event) => isUnsaved.peek() && event.preventDefault());
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (file) {
    event.preventDefault();
    openFile(file);
  }
});
// A table pasted anywhere but into another field replaces the data, before the browser can lay its text out.
addEventListener("paste", (event) => {
  const field =
    event.target instanceof Element ? event.target.closest("textarea, input:not([type=checkbox], [type=radio])") : null;
  const text = event.clipboardData?.getData("text/plain") ?? "";
  if (field === null ? text !== "" : field.id === "data" && text.trim().includes("\n")) {
    event.preventDefault();
    openText(text);
  }
});

render(<App />, document.getElementById("app") as HTMLElement);
followAddress();
