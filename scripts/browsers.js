// Finds the browsers for the tests, and installs those that are missing.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { attempt, root } from "./shell.js";

const BROWSERS = {
  chrome: {
    variable: "CHROME",
    commands: ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"],
    debian: "chromium",
  },
  firefox: { variable: "FIREFOX", commands: ["firefox-esr", "firefox"], debian: "firefox-esr" },
};

/** @param {string[]} commands */
function onPath(commands) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const files = commands.flatMap((command) =>
    folders.flatMap((folder) => [join(folder, command), join(folder, `${command}.exe`)]),
  );
  return files.find((file) => existsSync(file));
}

/**
 * The browser's executable: the one that its variable names, one on PATH, Debian's, or else its makers' build.
 * @param {keyof typeof BROWSERS} name
 * @returns {Promise<string>}
 */
export async function findBrowser(name) {
  const { variable, commands, debian } = BROWSERS[name];
  const named = process.env[variable];
  if (named) return onPath([named]) ?? named;
  if (!onPath(commands) && process.getuid?.() === 0 && onPath(["apt-get"])) {
    attempt("apt-get", ["update"]);
    attempt("apt-get", ["install", "--yes", debian], { DEBIAN_FRONTEND: "noninteractive" });
  }
  return onPath(commands) ?? download(name);
}

/** @param {keyof typeof BROWSERS} name */
async function download(name) {
  const { Browser, detectBrowserPlatform, getInstalledBrowsers, install, resolveBuildId } = await import(
    "@puppeteer/browsers"
  );
  const [browser, cacheDir] = [name === "chrome" ? Browser.CHROME : Browser.FIREFOX, join(root, "build", "browsers")];
  const earlier = (await getInstalledBrowsers({ cacheDir })).find((installed) => installed.browser === browser);
  const platform = detectBrowserPlatform();
  if (!platform) throw new Error(`Install ${name}, and name it in ${BROWSERS[name].variable}.`);
  return (earlier ?? (await install({ browser, cacheDir, buildId: await resolveBuildId(browser, platform, "stable") })))
    .executablePath;
}
