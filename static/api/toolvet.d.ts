import type { Options } from "./options.js";
import type { Report, Span } from "./report.js";

export type { Dismissal, Options } from "./options.js";
export type * from "./report.js";

/** What `check` throws when it cannot make a report. */
export interface Refusal extends Error {
  code: string;
  span: Span | null;
  /** The name of the input that was refused. */
  source: string | null;
}

/** Loads the WebAssembly. `wasm` is only needed where `toolvet.wasm` does not lie beside this module. */
export default function init(wasm?: string | URL | Response | BufferSource | WebAssembly.Module): Promise<void>;

/** Checks one list, or several servers together. */
export function check(input: string | { name?: string; text: string }[], options?: Options): Report;
