/** @typedef {{ what: string, measured: string, goal: string, holds: boolean }} Row */

/** @param {number[]} samples */
export const median = (samples) => samples.toSorted((a, b) => a - b)[samples.length >> 1] ?? Number.NaN;

/** @param {number} value */
export const rounded = (value) => value.toLocaleString("en", { maximumFractionDigits: value < 100 ? 1 : 0 });

/**
 * @param {string} what
 * @param {number} ours
 * @param {number} other
 * @param {string} unit
 * @param {{ atMost: number } | { faster: number }} goal
 * @returns {Row}
 */
export function ratio(what, ours, other, unit, goal) {
  const figures = `${rounded(ours)} against ${rounded(other)} ${unit}`;
  return "faster" in goal
    ? {
        what,
        measured: `${rounded(other / ours)}× faster (${figures})`,
        goal: `${goal.faster}× faster`,
        holds: other / ours >= goal.faster,
      }
    : {
        what,
        measured: `${rounded(ours / other)}× (${figures})`,
        goal: `at most ${goal.atMost}×`,
        holds: ours / other <= goal.atMost,
      };
}

/** @param {Row[]} rows */
export function table(rows) {
  const lines = rows.map(
    ({ what, measured, goal, holds }) => `| ${what} | ${measured} | ${goal} | ${holds ? "yes" : "**no**"} |`,
  );
  return ["| What | Measured | Goal | Holds |", "|---|---|---|---|", ...lines].join("\n");
}
