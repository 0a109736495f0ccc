// The draft outlives a reload in sessionStorage, and the tab in localStorage if the user asks for that.

import { parseWorkspace, type Workspace } from "./workspace.ts";

const KEY = "toolvet.draft";
const UNREADABLE_KEY = "toolvet.draft.unreadable";

/** Browsers throw where storage is blocked or full. */
function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export function isKept(): boolean {
  return Boolean(attempt(() => localStorage.getItem(KEY)));
}

export function loadDraft(): Workspace | undefined {
  const stored = attempt(() => sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY));
  try {
    return stored ? parseWorkspace(stored) : undefined;
  } catch (error) {
    // The next edit would overwrite it.
    attempt(() => (isKept() ? localStorage : sessionStorage).setItem(UNREADABLE_KEY, stored ?? ""));
    throw error;
  }
}

/** False if the browser would not store it. */
export function saveDraft(workspace: Workspace, keep: boolean): boolean {
  const json = JSON.stringify(workspace);
  const saved = attempt(() => {
    // If the new draft does not fit, an older one must not come back in its place.
    sessionStorage.removeItem(KEY);
    sessionStorage.setItem(KEY, json);
    if (keep) localStorage.setItem(KEY, json);
    return true;
  });
  return Boolean(saved);
}

export function forgetKeptDraft(): void {
  for (const key of [KEY, UNREADABLE_KEY]) attempt(() => localStorage.removeItem(key));
}
