import type { Job } from "./workers.ts";

type Answer = (request: Uint8Array, texts: string[], settings: string) => Uint8Array<ArrayBuffer>;

/** The inside of a worker. Its first message is the compiled module, so that it never has to fetch anything. */
export function serveRequests(init: (source: { module_or_path: unknown }) => Promise<unknown>, answer: Answer): void {
  let ready: Promise<unknown> | undefined;
  self.onmessage = async ({ data }: MessageEvent<WebAssembly.Module | Job>) => {
    if (data instanceof WebAssembly.Module) {
      ready = init({ module_or_path: data });
      return;
    }
    try {
      await ready;
      const reply = answer(data.request, data.texts, data.settings);
      self.postMessage(reply, { transfer: [reply.buffer] });
    } catch (error) {
      self.postMessage(String(error));
    }
  };
}
