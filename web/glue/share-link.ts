// A workspace in a URL's fragment, which browsers never send to a server.

import { parseWorkspace, type Workspace } from "./workspace.ts";

const PREFIX = "#share=";
/** The largest list, with room for its escapes. A small link can unpack to gigabytes. */
const MAX_UNPACKED = 80 * 1024 * 1024;
/** Chromium drops longer URLs. */
const MAX_LINK = 2_000_000;

export function isShareLink(fragment: string): boolean {
  return fragment.startsWith(PREFIX);
}

export async function packLink(workspace: Workspace, page: URL): Promise<string> {
  const packed = new Blob([JSON.stringify(workspace)]).stream().pipeThrough(new CompressionStream("deflate-raw"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  if ((bytes.length * 4) / 3 > MAX_LINK) throw new Error("The list is too large for a link. Share it as a file.");
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return page.href + PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function unpack(base64url: string): Promise<string> {
  const binary = atob(base64url.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
  let [fed, size] = [0, 0];
  // Small pieces, because a stream unpacks each one whole before the limit can stop it.
  const pieces = new ReadableStream<BufferSource>({
    pull(controller) {
      if (fed < bytes.length) controller.enqueue(bytes.subarray(fed, fed + 4096));
      else controller.close();
      fed += 4096;
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream("deflate-raw")).getReader();
  const chunks = [];
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > MAX_UNPACKED) throw new RangeError("it unpacks to more than 80 MiB");
    chunks.push(next.value);
  }
  return new Blob(chunks).text();
}

export async function unpackLink(fragment: string): Promise<Workspace> {
  const json = await unpack(fragment.slice(PREFIX.length)).catch((error) => {
    throw error instanceof RangeError ? error : new Error("it is damaged or cut short");
  });
  return parseWorkspace(json);
}
