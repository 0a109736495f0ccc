// The built site in Chromium.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { serve } from "../serve.js";
import { median, ratio, rounded } from "./rows.js";

/** @typedef {import("@playwright/test").Page} Page */

/** @param {Page} page @param {string} file */
function timeCheck(page, file) {
  return page.evaluate(
    async (text) => {
      const { default: init, check } = await import(new URL("toolvet.js", location.href).href);
      await init();
      /** @param {(text: string) => unknown} task */
      const time = (task) => {
        const start = performance.now();
        task(text);
        return performance.now() - start;
      };
      return Array.from({ length: 11 }, () => ({ check: time(check), parse: time(JSON.parse) }));
    },
    readFileSync(file, "utf8"),
  );
}

/** From the file input's event to the frame after the report. @param {Page} page @param {string} file */
async function timeReport(page, file) {
  await page.locator(".report[data-state=empty]").waitFor();
  await page.waitForLoadState("networkidle");
  const drawn = await page.evaluateHandle(() => ({
    /** @type {Promise<number>} */
    ms: new Promise((resolve) => {
      addEventListener(
        "change",
        ({ timeStamp }) => {
          const look = () =>
            document.querySelector(".report[data-state=ready]")
              ? setTimeout(() => resolve(performance.now() - timeStamp))
              : requestAnimationFrame(look);
          look();
        },
        { capture: true },
      );
    }),
  }));
  await page.getByLabel("Open file").setInputFiles(file);
  return drawn.evaluate(({ ms }) => ms);
}

/** @param {Page} page */
async function longTasks(page) {
  const tasks = await page.evaluateHandle(() => {
    /** @type {number[]} */
    const seen = [];
    new PerformanceObserver((list) => seen.push(...list.getEntries().map((task) => task.duration))).observe({
      type: "longtask",
    });
    return seen;
  });
  await page.mouse.click(200, 400);
  await page.keyboard.type(" ".repeat(8), { delay: 200 });
  await page.waitForTimeout(2000);
  for (const x of [200, 1000]) {
    await page.mouse.move(x, 500);
    for (let turn = 0; turn < 20; turn++) await page.mouse.wheel(0, 600);
  }
  await page.waitForTimeout(500);
  return tasks.jsonValue();
}

/** @param {string} file a list of 2,530 tools @returns {Promise<import("./rows.js").Row[]>} */
export async function browserRows(file) {
  const site = await serve("dist");
  const browser = await chromium.launch({ executablePath: process.env.TOOLVET_CHROMIUM });
  try {
    // A new page has no draft and no compiled code, as on a first visit.
    const open = () => browser.newPage({ viewport: { width: 1360, height: 860 }, serviceWorkers: "block" });
    let page = await open();
    const reports = [];
    while (reports.length < 5) {
      await page.close();
      page = await open();
      await page.goto(site.url);
      reports.push(await timeReport(page, file));
    }
    const paths = new Set(site.requests.map((request) => request.replace(/^GET /, "").replace(/\/$/, "/index.html")));
    const kb = [...paths].reduce((sum, path) => sum + gzipSync(readFileSync(`dist${path}`)).length, 0) / 1000;
    const tasks = await longTasks(page);
    await page.goto(`${site.url}api/options.schema.json`);
    const rounds = await timeCheck(page, file);
    const [check, parse, report] = [
      median(rounds.map((round) => round.check)),
      median(rounds.map((round) => round.parse)),
      median(reports),
    ];
    return [
      ratio("`check()` against `JSON.parse`, 2,530 tools", check, parse, "ms", { atMost: 10 }),
      {
        what: "From file to drawn report, 2,530 tools",
        measured: `${rounded(report)} ms`,
        goal: `at most ${rounded(2 * check + 100)} ms (twice \`check()\`, plus 100)`,
        holds: report <= 2 * check + 100,
      },
      {
        what: "Tasks over 50 ms while typing and scrolling",
        measured: tasks.map((ms) => `${rounded(ms)} ms`).join(", ") || "none",
        goal: "none",
        holds: tasks.length === 0,
      },
      {
        what: "Fetched up to the first report, gzipped",
        measured: `${rounded(kb)} KB`,
        goal: "at most 600 KB",
        holds: kb <= 600,
      },
    ];
  } finally {
    await browser.close();
    site.close();
  }
}
