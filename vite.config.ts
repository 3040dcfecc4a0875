// Three builds, by mode: the hosted page, the page as one file, and the command.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { defineConfig, type Plugin, type UserConfig } from "vite";

/** Nothing may be fetched from, or sent to, another origin. Blob workers inherit the policy. */
function policy(sources: Record<"script" | "style" | "connect", string>): string {
  const rules = [
    "default-src 'none'",
    `script-src ${sources.script} 'wasm-unsafe-eval'`,
    `style-src ${sources.style}`,
    `connect-src ${sources.connect}`,
    "worker-src blob:",
    "img-src data: blob:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<meta http-equiv="Content-Security-Policy" content="${rules.join("; ")}" />`;
}

const CHARSET = '<meta charset="utf-8" />';

const hosted: Plugin = {
  name: "hosted-policy",
  transformIndexHtml: (html) =>
    html.replace(CHARSET, CHARSET + policy({ script: "'self'", style: "'self'", connect: "'self'" })),
};

const singleFile: Plugin = {
  name: "single-file",
  enforce: "post",
  // Vite's own last step fills in the placeholders of dynamic imports, so the script is taken after it.
  generateBundle: {
    order: "post",
    handler(_, bundle) {
      const take = (ending: string): string => {
        const [name, file] =
          Object.entries(bundle).find(([name]) => name.endsWith(ending)) ?? this.error(`no ${ending} file`);
        delete bundle[name];
        return file.type === "chunk" ? file.code : file.source.toString();
      };
      const [script, style] = [
        take(".js").replaceAll("</script", "<\\/script").replaceAll("<!--", "\\x3C!--"),
        take(".css"),
      ];
      const hash = (text: string) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
      const module = (name: string) =>
        `<script type="application/wasm" id="wasm-${name}">${readFileSync(`build/wasm/${name}_bg.wasm`, "base64")}</script>`;
      const source = take(".html")
        .replace(/<script type="module".*?<\/script>|<link rel="stylesheet".*?>/g, "")
        .replace(
          CHARSET,
          () =>
            `${CHARSET}${policy({ script: hash(script), style: hash(style), connect: "'none'" })}<style>${style}</style>`,
        )
        .replace(
          "</body>",
          () => `${["core", "readers"].map(module).join("")}<script type="module">${script}</script></body>`,
        );
      this.emitFile({ type: "asset", fileName: "latentable.html", source });
    },
  },
};

const page: UserConfig = { base: "./", logLevel: "warn", publicDir: false, worker: { format: "iife" } };

const builds: Record<string, UserConfig> = {
  hosted: { ...page, plugins: [hosted], build: { modulePreload: false, assetsInlineLimit: 0 } },
  offline: {
    ...page,
    plugins: [singleFile],
    resolve: { alias: [{ find: /^.*\/modules$/, replacement: resolve("www/engine/modules-inline.ts") }] },
    build: {
      emptyOutDir: false,
      modulePreload: false,
      chunkSizeWarningLimit: 1000,
      rolldownOptions: { output: { codeSplitting: false } },
    },
  },
  command: {
    logLevel: "warn",
    publicDir: false,
    ssr: { noExternal: true },
    build: { ssr: "bin/latentable.ts", outDir: "build/bin", target: "node20" },
  },
};

export default defineConfig(({ mode }) => builds[mode] ?? {});
