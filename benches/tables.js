// Seeded tables of many shapes, written once into build/bench.

import { createCipheriv, createHash } from "node:crypto";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../scripts/shell.js";

/** @param {number} seed */
export function folderFor(seed) {
  const folder = join(root, "build", "bench", `seed-${seed}`);
  mkdirSync(folder, { recursive: true });
  return folder;
}

/**
 * Uniform numbers from a cipher's key stream, since Math.random takes no seed.
 * @param {string} name
 */
function uniforms(name) {
  const cipher = createCipheriv("aes-256-ctr", createHash("sha256").update(name).digest(), Buffer.alloc(16));
  let [bytes, at] = [Buffer.alloc(0), 0];
  return () => {
    if (at === bytes.length) [bytes, at] = [cipher.update(Buffer.alloc(1 << 16)), 0];
    at += 4;
    return (bytes.readUInt32LE(at - 4) + 0.5) / 2 ** 32;
  };
}

/**
 * @param {number} seed
 * @param {string} name
 * @param {(random: () => number) => string[]} lines
 */
function written(seed, name, lines) {
  const file = join(folderFor(seed), `${name.replace(/\W+/g, "-")}.csv`);
  if (!existsSync(file)) writeFileSync(file, `${lines(uniforms(name + seed)).join("\n")}\n`);
  return file;
}

/** @typedef {{ rows: number, classes?: number, items?: number, levels?: number, numbers?: number, missing?: number, label?: string, decimals?: number, spread?: number, outliers?: number }} Shape */

/**
 * Each class favours one level of each item `q1…`, and has a mean of its own on each number `x1…`.
 * The means lie within `spread` sds, and a share `outliers` of the numbers have 20 times the sd. The last column, `region`, is related to the class.
 * @param {number} seed
 * @param {Shape} shape
 */
export function survey(seed, shape) {
  const { rows, classes = 4, items = 0, levels = 4, numbers = 0, missing = 0, label = "", decimals = 4 } = shape;
  const { spread = 3, outliers = 0 } = shape;
  return written(seed, JSON.stringify(shape), (random) => {
    const traits = Array.from({ length: classes }, () => Array.from({ length: items + numbers }, random));
    const normal = () => Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
    /** @type {(trait: number, column: number) => string} */
    const cell = (trait, column) =>
      column < items
        ? label + (1 + Math.floor((random() < 0.45 ? trait : random()) * levels))
        : (spread * trait + normal() * (outliers > 0 && random() < outliers ? 20 : 1)).toFixed(decimals);
    const row = () => {
      const member = Math.floor(random() ** 1.3 * classes);
      const cells = traits[member]?.map((trait, column) => (random() < missing ? "" : cell(trait, column)));
      return `${cells},${"NSEW"[(member + Math.floor(random() * 3)) % 4]}`;
    };
    const { categorical, numeric } = itemsOf(shape);
    return [[...categorical, ...numeric, "region"].join(), ...Array.from({ length: rows }, row)];
  });
}

/**
 * As a survey service writes it: every cell quoted, and Windows's line ends.
 * @param {number} seed
 * @param {number} rows
 */
export function exported(seed, rows) {
  const answers = [
    "そう思わない",
    "あまりそう思わない",
    "どちらともいえない",
    "どちらかといえばそう思う",
    "そう思う",
    "",
  ];
  const { categorical } = itemsOf({ rows, items: 12 });
  return written(seed, `exported ${rows}`, (random) => {
    /** @type {(count: number) => number} */
    const below = (count) => Math.floor(random() * count);
    const row = () => [
      `R_${below(2 ** 32).toString(36)}`,
      new Date(1.7e12 + below(3e10)).toISOString(),
      18 + below(70),
      (0.3 + 1.4 * random()).toFixed(5),
      ...categorical.map(() => answers[below(answers.length)]),
      random() < 0.3 ? `商品${below(1e5)}は""よい""が、\n少し高いと思います。` : "",
    ];
    const lines = [
      ["ID", "日時", "年齢", "ウェイト", ...categorical, "自由回答"],
      ...Array.from({ length: rows }, row),
    ];
    return lines.map((cells) => `"${cells.join('","')}"\r`);
  });
}

/** @param {Shape} shape */
export function itemsOf({ items = 0, numbers = 0 }) {
  /** @type {(letter: string, length: number) => string[]} */
  const names = (letter, length) => Array.from({ length }, (_, index) => letter + (index + 1));
  return { categorical: names("q", items), numeric: names("x", numbers) };
}

/**
 * @param {number} seed
 * @param {number} side
 * @param {number} scale
 */
export function counts(seed, side, scale) {
  return written(seed, `counts ${side} ${scale}`, (random) => {
    const levels = Array.from({ length: side }, (_, level) => level + 1);
    return [
      `,${levels.map((level) => `c${level}`)}`,
      ...levels.map((row) => `r${row},${levels.map(() => Math.floor(scale * random()))}`),
    ];
  });
}
