import type { VNode } from "preact";
import { useState } from "preact/hooks";

/** `navigator.clipboard` is missing on a server that is reached over plain HTTP, and this works on both. */
function copy(text: string): boolean {
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return isCopied;
}

export function CopyButton({ text, what }: { text: string; what: string }): VNode {
  const [said, say] = useState("");
  return (
    <span class="row">
      <span class="muted small" role="status">
        {said}
      </span>
      <button
        type="button"
        aria-label={`Copy ${what}`}
        onClick={() => say(copy(text) ? "Copied" : "The browser refused")}
      >
        Copy
      </button>
    </span>
  );
}
