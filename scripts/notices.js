// Gathers the licences of the code that ships, and the credits of the example data.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { output, root } from "./shell.js";
import { MODULES, TARGET } from "./wasm.js";

/** @typedef {{ name: string, licence: string, texts: string[] }} Notice */

/** @param {string[]} path */
const read = (...path) =>
  readFileSync(join(...path), "utf8")
    .replace(/\r\n?/g, "\n")
    .trim();

/**
 * The MIT licence, which differs from ours only in who holds the copyright.
 * @param {string} holders
 */
const mit = (holders) => read(root, "LICENSE").replace(/^Copyright.*$/m, () => `Copyright (c) ${holders}`);

/**
 * A package's own licence files. Some crates were published with only a path such as `../LICENSE` in the file.
 * @param {string} folder
 */
function licenceTexts(folder) {
  return readdirSync(folder, { withFileTypes: true })
    .filter((file) => !file.isDirectory() && /^(licen[cs]e|unlicense|copying|copyright|notice)/i.test(file.name))
    .map((file) => read(folder, file.name))
    .filter((text) => /\s/.test(text));
}

/**
 * The crates that are linked into the wasm modules. Macros and build scripts run only while compiling.
 * @returns {Notice[]}
 */
function crates() {
  const packages = MODULES.flatMap(({ crate }) => ["--package", crate]);
  const options = ["--locked", "--target", TARGET, "--edges", "normal,no-proc-macro", "--prefix", "none"];
  const tree = output("cargo", ["tree", ...packages, ...options]);
  const linked = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));
  const metadata = output("cargo", ["metadata", "--locked", "--format-version=1", "--filter-platform", TARGET]);
  if (!tree || !metadata) throw new Error("Cargo could not list the crates.");
  const notices = [];
  for (const { name, version, source, license, authors, manifest_path } of JSON.parse(metadata).packages) {
    if (!source || !linked.has(`${name} v${version}`)) continue;
    const texts = licenceTexts(dirname(manifest_path));
    if (texts.length === 0 && /\bMIT\b/.test(license)) texts.push(mit(authors.join(", ") || `the ${name} authors`));
    notices.push({ name: `${name} ${version}`, licence: license, texts });
  }
  const standard = { name: "The Rust standard library", licence: "MIT OR Apache-2.0" };
  return [...notices, { ...standard, texts: [mit("The Rust Project Contributors")] }];
}

/** The packages that the page's and the command's sources import. */
function imported() {
  const files = ["www", "bin"].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: "utf8" }).map((file) => join(root, folder, file)),
  );
  const sources = files.filter((file) => /\.tsx?$/.test(file)).map((file) => read(file));
  const imports = /(?:from |import |import\()"((?:@[\w.-]+\/)?\w[\w.-]*)[/"]/g;
  return sources.flatMap((source) => [...source.matchAll(imports)].map((match) => String(match[1])));
}

/**
 * The npm packages in the bundles: those imported, what they depend on, and Vite, which adds helpers of its own.
 * @returns {Notice[]}
 */
function npmPackages() {
  const folder = (/** @type {string} */ name) => join(root, "node_modules", name);
  const manifest = (/** @type {string} */ name) => JSON.parse(read(folder(name), "package.json"));
  const names = new Set(imported());
  for (const name of names) {
    for (const dependency of Object.keys(manifest(name).dependencies ?? {})) names.add(dependency);
  }
  return [...names, "vite"].sort().map((name) => ({
    name: `${name} ${manifest(name).version}`,
    licence: manifest(name).license,
    // Vite's file goes on to the tools inside Vite, none of which ships.
    texts: licenceTexts(folder(name)).map((text) => text.replace(/\n+# Licenses of bundled dependencies.*/s, "")),
  }));
}

/** Each licence text is given once, after the names of all that use it. */
function noticesText() {
  const notices = [...crates(), ...npmPackages()];
  /** @type {Map<string, { text: string, names: string[] }>} */
  const licences = new Map();
  for (const { name, texts } of notices) {
    if (texts.length === 0) throw new Error(`${name} comes with no licence text.`);
    for (const text of texts) {
      const words = text.replace(/\s+/g, " ");
      licences.set(words, { text, names: [...(licences.get(words)?.names ?? []), name] });
    }
  }
  const sections = [
    `Latentable\n\n${read(root, "LICENSE")}`,
    read(root, "www", "examples", "SOURCES.md"),
    `Third-party software\n\n${notices.map(({ name, licence }) => `${name} (${licence})`).join("\n")}`,
    ...[...licences.values()].map(({ text, names }) => `Used by ${names.join(", ")}:\n\n${text}`),
  ];
  // These two would end or confuse the script element that holds the text.
  return `${sections.join(`\n\n${"=".repeat(80)}\n\n`).replace(/<(?=\/script|!--)/gi, "< ")}\n`;
}

/** Writes dist/NOTICES.txt, and puts the same text into the offline file, which travels alone. */
export function writeNotices() {
  const [text, page] = [noticesText(), join(root, "dist", "latentable.html")];
  writeFileSync(join(root, "dist", "NOTICES.txt"), text);
  const html = readFileSync(page, "utf8");
  const end = html.lastIndexOf("</body>");
  if (end < 0) throw new Error(`${page} has no end of its body.`);
  writeFileSync(page, `${html.slice(0, end)}<script type="text/plain" id="notices">${text}</script>${html.slice(end)}`);
}
