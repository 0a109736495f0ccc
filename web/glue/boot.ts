// Starts the page or the widget: loads its three parts side by side, then hands over to Rust.

import initApp, { start } from "toolvet-app";
import { loadDraft } from "./drafts.ts";
import { awaitHost } from "./frame.ts";
import { createHost, type Start } from "./host.ts";
import { enableOffline } from "./offline.ts";
import { isShareLink, unpackLink } from "./share-link.ts";
import { loadProgram, Workplace } from "./workers.ts";
import { workspaceOf } from "./workspace.ts";

const reasonOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

async function startOfWidget(): Promise<Start> {
  const { text, targets, readOnly, problem } = await awaitHost();
  return { workspace: workspaceOf(text, targets.length ? { targets } : {}), isWidget: true, readOnly, problem };
}

async function startOfPage(): Promise<Start> {
  const page = { workspace: workspaceOf(""), isWidget: false, readOnly: false, problem: "" };
  addEventListener("hashchange", () => isShareLink(location.hash) && location.reload());
  try {
    page.workspace = loadDraft() ?? page.workspace;
  } catch (error) {
    page.problem = `Your saved draft could not be opened: ${reasonOf(error)}.`;
  }
  try {
    if (isShareLink(location.hash)) page.workspace = await unpackLink(location.hash);
  } catch (error) {
    page.problem = `This link could not be opened: ${reasonOf(error)}.`;
  }
  return page;
}

async function boot(isWidget: boolean): Promise<void> {
  const opening = isWidget ? startOfWidget() : startOfPage();
  if (typeof WebAssembly !== "object") {
    throw new Error(
      "toolvet needs WebAssembly, which is switched off in this browser. The command line works without it",
    );
  }
  const [from, { Editor }, program] = await Promise.all([
    opening,
    import("./editor.ts"),
    loadProgram("checker", import.meta.url),
    initApp({ module_or_path: new URL("app.wasm", import.meta.url) }),
  ]);
  const editor = new Editor(
    from.workspace.lists.map((list) => list.text),
    from.readOnly,
  );
  document.getElementById("loading")?.remove();
  start(createHost(from, editor, new Workplace(program)));
  if (!isWidget) await enableOffline();
}

boot(document.body.classList.contains("widget")).catch((error) => {
  const status = document.getElementById("loading") ?? document.body.appendChild(document.createElement("p"));
  status.className = "failure";
  status.role = "alert";
  status.textContent = `The checker could not start: ${reasonOf(error)}.`;
});
