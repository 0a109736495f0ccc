import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { expect, test } from "./support/fixtures.js";
import { isInstalled, run } from "./support/tools.js";

const firefox = ["firefox-esr", "firefox"].find(isInstalled);

test("stock Firefox checks a sample", async ({ site }) => {
  test.skip(!firefox || !isInstalled("geckodriver"), "Firefox or geckodriver is not installed");
  const driver = spawn("geckodriver", ["--port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
  const [greeting] = await once(createInterface({ input: driver.stdout }), "line");
  const send = async (path, body, method = "POST") => {
    const response = await fetch(`http://${greeting.split(" ").at(-1)}${path}`, {
      method,
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    });
    return (await response.json()).value;
  };
  const options = { binary: run("which", [firefox]).trim(), args: ["-headless"] };
  const { sessionId, message } = await send("/session", {
    capabilities: { alwaysMatch: { "moz:firefoxOptions": options } },
  });
  try {
    expect(message).toBeUndefined();
    const evaluate = (script) => send(`/session/${sessionId}/execute/sync`, { script, args: [] });
    await send(`/session/${sessionId}/url`, { url: site.url });
    await expect.poll(() => evaluate("return document.querySelector('.report')?.dataset.state")).toBe("empty");
    await evaluate("document.querySelector('button.primary').click()");
    await expect
      .poll(() => evaluate("return document.querySelector('.verdict')?.textContent ?? ''"))
      .toContain("2 tools can delete data");
  } finally {
    await send(`/session/${sessionId}`, undefined, "DELETE");
    driver.kill();
  }
});
