import { expect, test } from "@playwright/test";
import { ROOT, toolvet } from "./support/tools.js";

test("the strict notes server ranks above the loose one", () => {
  const [loose, strict] = ["loose", "strict"].map((name) =>
    JSON.parse(toolvet(["check", `${ROOT}/lab/examples/${name}.json`, "--format", "json"]).stdout),
  );
  const warnings = (report) =>
    report.findings.filter(({ severity, rule }) => severity !== "note" && !rule.startsWith("annotations/"));
  expect(warnings(strict)).toEqual([]);
  expect(warnings(loose).length).toBeGreaterThan(0);
});
