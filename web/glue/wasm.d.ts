// What wasm-bindgen generates. The bundler points these names at Trunk's output.

declare module "toolvet-app" {
  export default function init(source: { module_or_path: URL }): Promise<unknown>;
  export function start(host: object): void;
}

declare module "toolvet-checker" {
  export function rehearse(): unknown;
  export default function init(source: { module_or_path: unknown }): Promise<unknown>;
  export function answer(request: Uint8Array, texts: string[], settings: string): Uint8Array<ArrayBuffer>;
}

declare module "toolvet-engine" {
  export default function init(source: { module_or_path: unknown }): Promise<unknown>;
  export function check(names: string[], texts: string[], options: string): unknown;
  export function answer(request: Uint8Array, texts: string[], settings: string): Uint8Array<ArrayBuffer>;
}

declare module "toolvet-lab-page" {
  export default function init(source: { module_or_path: unknown }): Promise<unknown>;
  export function mount(parent: HTMLElement, host: object): unknown;
  export function answer(request: Uint8Array, texts: string[], settings: string): Uint8Array<ArrayBuffer>;
}
