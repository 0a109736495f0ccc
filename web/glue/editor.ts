// CodeMirror, holding one document for each pasted list. The texts live here and nowhere else in the page.

import { history, isolateHistory, undo } from "@codemirror/commands";
import { EditorState } from "@codemirror/state";
import { EditorView, lineNumbers, placeholder } from "@codemirror/view";
import { highlight } from "./highlight.ts";
import { keys } from "./keys.ts";
import { marks, offsetOf, setMarks } from "./marks.ts";
import { specialCharacters } from "./special-characters.ts";

export class Editor {
  #view: EditorView;
  #states: EditorState[];
  #shown = 0;
  #readOnly: boolean;
  #onEdit = () => {};
  #explain = (_finding: number) => "";

  constructor(texts: string[], readOnly: boolean) {
    this.#readOnly = readOnly;
    this.#states = texts.map((text) => this.#create(text));
    this.#view = new EditorView({ state: this.#state(0, true) });
  }

  #create(doc: string): EditorState {
    const extensions = [
      lineNumbers(),
      history(),
      specialCharacters,
      keys,
      highlight,
      marks((finding) => this.#explain(finding)),
      placeholder("Paste your server's tools/list here, or drop a file."),
      EditorView.lineWrapping,
      EditorState.readOnly.of(this.#readOnly),
      EditorView.contentAttributes.of({ "aria-label": "Your tools/list", tabindex: "0" }),
      // The page opens dropped files itself, because it knows their encodings.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      EditorView.updateListener.of((update) => update.docChanged && this.#onEdit()),
    ];
    return EditorState.create({ doc, extensions });
  }

  #state(index: number, stored = index !== this.#shown): EditorState {
    return stored ? (this.#states[index] ?? this.#create("")) : this.#view.state;
  }

  attach(parent: HTMLElement, onEdit: () => void, explain: (finding: number) => string): void {
    this.#onEdit = onEdit;
    this.#explain = explain;
    parent.append(this.#view.dom);
  }

  text(index: number): string {
    return this.#state(index).doc.toString();
  }

  size(index: number): number {
    return this.#state(index).doc.length;
  }

  /** An index past the last opens a new, empty document. */
  show(index: number): void {
    if (index === this.#shown) return;
    this.#states[this.#shown] = this.#view.state;
    this.#states[index] = this.#state(index);
    this.#view.setState(this.#state(index));
    this.#shown = index;
  }

  /** Closes the document that is shown, which must not be the only one, and shows the first. */
  close(): void {
    this.#states.splice(this.#shown, 1);
    this.#shown = 0;
    this.#view.setState(this.#state(0, true));
  }

  /** One step of the undo history. Only the stretch that differs is replaced, so the scroll position stays. */
  replace(text: string, index = this.#shown): void {
    const old = this.text(index);
    const fresh = text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
    let [start, tail] = [0, 0];
    const shortest = Math.min(old.length, fresh.length);
    while (start < shortest && old[start] === fresh[start]) start++;
    while (tail < shortest - start && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
    const changes = { from: start, to: old.length - tail, insert: fresh.slice(start, fresh.length - tail) };
    const step = this.#state(index).update({ changes, annotations: isolateHistory.of("full") });
    if (index === this.#shown) {
      this.#view.dispatch(step);
    } else {
      this.#states[index] = step.state;
      this.#onEdit();
    }
  }

  undo(): void {
    undo(this.#view);
  }

  /** Waits for the report to be drawn, since both in one task would hold up typing. An edit meanwhile voids the marks. */
  mark(numbers: Uint32Array): void {
    const { doc } = this.#view.state;
    const apply = () => doc === this.#view.state.doc && this.#view.dispatch({ effects: setMarks.of(numbers) });
    requestAnimationFrame(() => setTimeout(apply));
  }

  reveal(line: number, column: number, endLine: number, endColumn: number): void {
    const { doc } = this.#view.state;
    const [anchor, head] = [offsetOf(doc, line, column), offsetOf(doc, endLine, endColumn)];
    this.#view.dispatch({ selection: { anchor, head }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.#view.dom.scrollIntoView({ block: "nearest" });
    this.#view.focus();
  }
}
