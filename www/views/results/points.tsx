import type { Point } from "#wasm/core.js";

export function Points({ points }: { points: Point[] }) {
  return (
    <ul class="points">
      {points.map(({ up, text }) => (
        <li key={text} class={up ? "up" : "down"}>
          {text}
        </li>
      ))}
    </ul>
  );
}
