// The Embed page: puts this site's address into the snippets, and a button on each to copy it.

import { copy } from "./files.ts";

const site = new URL(".", location.href);

for (const block of document.querySelectorAll("pre")) {
  const snippet = (block.textContent ?? "")
    .replaceAll("https://toolvet.example/", site.href)
    .replaceAll("https://toolvet.example", site.origin);
  block.textContent = snippet;
  const button = Object.assign(document.createElement("button"), { textContent: "Copy", className: "copy" });
  button.onclick = async () => {
    button.textContent = await copy(snippet).then(
      () => "Copied",
      () => "Select the text to copy it",
    );
  };
  block.after(button);
}
