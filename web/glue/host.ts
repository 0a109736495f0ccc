// Everything that the Rust page asks of the browser. web/app/src/host.rs is the other side.

import { forgetKeptDraft, isKept, saveDraft } from "./drafts.ts";
import type { Editor } from "./editor.ts";
import { copy, download } from "./files.ts";
import { reportCounts } from "./frame.ts";
import { isShareLink, packLink } from "./share-link.ts";
import { loadProgram, Workplace } from "./workers.ts";
import type { Workspace } from "./workspace.ts";

/** Storing more than this holds up the page, so it waits until the page is left. */
const LARGEST_SAVED_AT_ONCE = 200_000;
/** Browsers store about five million characters. */
const LARGEST_DRAFT = 4_000_000;

export interface Start {
  workspace: Workspace;
  isWidget: boolean;
  readOnly: boolean;
  /** Why a link, draft or `src` could not be opened. */
  problem: string;
}

export function createHost(start: Start, editor: Editor, checker: Workplace) {
  let engine: Promise<Workplace> | undefined;
  const hireEngine = () => {
    engine ??= loadProgram("engine", import.meta.url).then((program) => new Workplace(program));
    engine.catch(() => {
      engine = undefined;
    });
    return engine;
  };
  let names = start.workspace.lists.map(({ label, file, earlier }) => ({ label, file, earlier }));
  let settings = start.workspace.settings;
  let keep = !start.isWidget && isKept();
  let unsaved = false;
  const workspace = (): Workspace => {
    const lists = names.map((name, index) => ({ ...name, text: editor.text(index) }));
    return { version: 1, lists, settings };
  };
  const flush = (): boolean => {
    unsaved = false;
    return saveDraft(workspace(), keep);
  };
  document.addEventListener("visibilitychange", () => unsaved && flush());
  addEventListener("pagehide", () => unsaved && flush());

  return {
    isWidget: start.isWidget,
    readOnly: start.readOnly,
    problem: start.problem,
    editor,
    names,
    settings,
    keepsDraft: keep,
    download,
    copy,
    reportCounts,
    /** Takes the page's side of the workspace. False if a reload would lose it. */
    remember(newNames: typeof names, newSettings: object, keepPastTab: boolean, touched: boolean): boolean {
      if (keep && !keepPastTab) forgetKeptDraft();
      [names, settings, keep] = [newNames, newSettings, keepPastTab];
      if (start.isWidget || !touched) return true;
      unsaved = true;
      // Once a shared list is edited, a reload must bring back the edit and not the link's text.
      if (isShareLink(location.hash)) history.replaceState(null, "", location.pathname + location.search);
      const size = names.reduce((total, _, index) => total + editor.size(index), 0);
      return size > LARGEST_SAVED_AT_ONCE ? size < LARGEST_DRAFT : flush();
    },
    /** `lists` are indexes of the editor's documents. */
    async ask(topic: string, request: Uint8Array, lists: Uint32Array, settingsJson: string) {
      const job = { request, texts: Array.from(lists, (index) => editor.text(index)), settings: settingsJson };
      return (topic === "check" ? checker : await hireEngine()).ask(topic, job);
    },
    cancel: (topic: string) => checker.cancel(topic),
    /** Loads the Lab into `parent`, and resolves to a function that tells it about each new report. */
    async openLab(parent: HTMLElement) {
      // A bundle of its own, so that the offline copy can leave it out.
      const { openLab }: typeof import("./lab.ts") = await import(new URL("lab/lab.js", import.meta.url).href);
      return openLab(parent, editor);
    },
    shareLink: () => packLink(workspace(), new URL(".", location.href)),
    async sample(name: string): Promise<string> {
      const response = await fetch(new URL(`samples/${name}.json`, import.meta.url));
      if (!response.ok) throw new Error("The sample could not be loaded.");
      return response.text();
    },
  };
}
