// The page's side of a worker: one job at a time, and a fresh worker whenever one dies or is too slow to wait for.

export interface Job {
  request: Uint8Array;
  texts: string[];
  settings: string;
}

interface Ticket {
  topic: string;
  job: Job;
  /** Null means that a newer job on the same topic took its place. */
  resolve: (reply: Uint8Array | null) => void;
  reject: (reason: string) => void;
}

export interface Program {
  script: string;
  module: WebAssembly.Module;
}

/** How long a superseded job may go on before its worker is stopped. */
const PATIENCE_MS = 250;
/** A worker that the browser kills sends no event, so silence this long counts as death. */
const SILENCE_MS = 60_000;

async function fetched(name: string, base: string): Promise<Response> {
  const response = await fetch(new URL(name, base));
  if (!response.ok) throw new Error(`${name} could not be loaded (${response.status})`);
  return response;
}

/** A worker started from a `blob:` inherits the page's Content Security Policy. One started from a URL would not. */
export async function loadProgram(name: string, base: string): Promise<Program> {
  const [source, module] = await Promise.all([
    fetched(`${name}-worker.js`, base).then((response) => response.text()),
    fetched(`${name}.wasm`, base).then(async (response) => WebAssembly.compile(await response.arrayBuffer())),
  ]);
  return { script: URL.createObjectURL(new Blob([source], { type: "text/javascript" })), module };
}

export class Workplace {
  #program: Program;
  #worker: Worker;
  #waiting: Ticket[] = [];
  #running: Ticket | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(program: Program) {
    this.#program = program;
    this.#worker = this.#hire();
  }

  ask(topic: string, job: Job): Promise<Uint8Array | null> {
    this.cancel(topic);
    return new Promise((resolve, reject) => {
      this.#waiting.push({ topic, job, resolve, reject });
      this.#next();
    });
  }

  cancel(topic: string): void {
    for (const ticket of this.#waiting) if (ticket.topic === topic) ticket.resolve(null);
    this.#waiting = this.#waiting.filter((ticket) => ticket.topic !== topic);
    if (this.#running?.topic === topic) {
      this.#running.resolve(null);
      this.#running.topic = "";
      this.#replaceAfter(PATIENCE_MS);
    }
  }

  #hire(): Worker {
    const worker = new Worker(this.#program.script);
    worker.onmessage = ({ data }: MessageEvent<Uint8Array | string>) => {
      if (typeof data === "string") return this.#replace(data);
      this.#running?.resolve(data);
      this.#finish();
    };
    // A worker that cannot start would otherwise be replaced for ever.
    worker.onerror = (event) => this.#running && this.#replace(event.message ?? "it could not start");
    worker.postMessage(this.#program.module);
    return worker;
  }

  #replaceAfter(delay: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#replace("it stopped answering"), delay);
  }

  #replace(reason: string): void {
    this.#worker.terminate();
    this.#worker = this.#hire();
    this.#running?.reject(reason);
    this.#finish();
  }

  #finish(): void {
    clearTimeout(this.#timer);
    this.#running = undefined;
    this.#next();
  }

  #next(): void {
    if (this.#running) return;
    this.#running = this.#waiting.shift();
    if (!this.#running) return;
    this.#worker.postMessage(this.#running.job);
    this.#replaceAfter(SILENCE_MS);
  }
}
