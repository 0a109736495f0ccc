import type { Job } from "./workers.ts";

type Answer = (request: Uint8Array, texts: string[], settings: string) => Uint8Array<ArrayBuffer>;

type Init = (source: { module_or_path: unknown }) => Promise<unknown>;

/** Enough for the browser to optimise the hot code, which makes the first check of a long list a third faster. */
const REHEARSALS = 24;

/**
 * The inside of a worker. Its first message is the compiled module, so that it never has to fetch anything.
 * It rehearses while it waits for its first job.
 */
export function serveRequests(init: Init, answer: Answer, rehearse?: () => unknown): void {
  let ready: Promise<unknown> | undefined;
  let rehearsals = rehearse ? REHEARSALS : 0;
  const wait = () => {
    if (rehearsals-- <= 0) return;
    rehearse?.();
    setTimeout(wait);
  };
  self.onmessage = async ({ data }: MessageEvent<WebAssembly.Module | Job>) => {
    if (data instanceof WebAssembly.Module) {
      ready = init({ module_or_path: data }).then(() => setTimeout(wait));
      return;
    }
    rehearsals = 0;
    try {
      await ready;
      const reply = answer(data.request, data.texts, data.settings);
      self.postMessage(reply, { transfer: [reply.buffer] });
    } catch (error) {
      self.postMessage(String(error));
    }
  };
}
