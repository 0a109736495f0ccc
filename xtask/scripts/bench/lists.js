import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** @typedef {{ name: string }} Tool */

/** As Python writes it. One wide character would make the peer hold the whole text at four bytes each. @param {string} json */
const inAscii = (json) => json.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** Writes lists of any size from the tools of one file. */
export class Lists {
  /**
   * @param {string[]} files
   * @param {string} folder
   */
  constructor(files, folder) {
    /** @type {Tool[]} */
    this.tools = files.flatMap((file) => JSON.parse(readFileSync(file, "utf8")).tools);
    this.folder = folder;
  }

  /** Past the source's size, renamed copies. @param {number} count */
  varied(count) {
    return this.#write(`varied-${count}`, count, (index) => {
      const tool = /** @type {Tool} */ (this.tools[index % this.tools.length]);
      return index < this.tools.length ? tool : { ...tool, name: `${tool.name}_${index}` };
    });
  }

  /** @param {number} count */
  identical(count) {
    return this.#write(`identical-${count}`, count, () => this.tools[0]);
  }

  /**
   * @param {string} name
   * @param {number} length
   * @param {(index: number) => unknown} toolAt
   */
  #write(name, length, toolAt) {
    const path = join(this.folder, `${name}.json`);
    writeFileSync(path, inAscii(JSON.stringify({ tools: Array.from({ length }, (_, index) => toolAt(index)) })));
    return path;
  }
}
