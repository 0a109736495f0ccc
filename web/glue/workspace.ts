// What a user has in the page, in the one format of drafts and share links. docs/formats.md describes it.

export interface Workspace {
  version: 1;
  lists: { label: string; file: string; earlier: boolean; text: string }[];
  settings: object;
}

const MAX_LISTS = 50;

export function workspaceOf(text: string, settings: object = {}): Workspace {
  return { version: 1, lists: [{ label: "", file: "", earlier: false, text }], settings };
}

export function parseWorkspace(json: string): Workspace {
  const { version, lists, settings } = JSON.parse(json) ?? {};
  if (version > 1) throw new Error("it was made by a newer toolvet");
  const isSound = Array.isArray(lists) && lists.length > 0 && lists.length <= MAX_LISTS;
  if (version !== 1 || !isSound || lists.some((list) => typeof list?.text !== "string")) {
    throw new Error("it holds no list");
  }
  return {
    version,
    lists: lists.map(({ label, file, earlier, text }) => ({
      label: String(label ?? ""),
      file: String(file ?? ""),
      earlier: earlier === true,
      text,
    })),
    settings: settings instanceof Object ? settings : {},
  };
}
