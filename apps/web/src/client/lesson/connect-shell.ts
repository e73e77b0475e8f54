import { ShellEvent } from "@coursewright/contracts";
import { FitAddon } from "@xterm/addon-fit";
import { Terminal } from "@xterm/xterm";
import { createParser } from "eventsource-parser";
import { parse, send } from "../shell/gateway.ts";

const JSON_BODY = { "content-type": "application/json" };
const MOST_KEYS = 50_000;

/** The terminal writes its styles into the page, whose policy takes only those that bear its nonce. */
function openWithNonce(terminal: Terminal, host: HTMLElement): void {
  const nonce = document.querySelector<HTMLElement>("link[nonce]")?.nonce ?? "";
  const create = document.createElement.bind(document);
  // Its `documentOverride` option does not reach the scrollbar's styles.
  document.createElement = (tag: string) => Object.assign(create(tag), tag === "style" && { nonce });
  try {
    terminal.open(host);
  } finally {
    Reflect.deleteProperty(document, "createElement");
  }
}

/** Shows a lesson's shell in `host` until `signal` aborts. Resolves with the reason once the shell has ended. */
export async function connectShell(host: HTMLElement, lessonPath: string, signal: AbortSignal): Promise<string> {
  await document.fonts.load('13px "JetBrains Mono"');
  signal.throwIfAborted();
  const terminal = new Terminal({
    fontFamily: '"JetBrains Mono", monospace',
    fontSize: 13,
    screenReaderMode: true,
    theme: {
      background: "#0e1314",
      foreground: "#e6eceb",
      red: "#ff9a91",
      green: "#6fd895",
      yellow: "#f2bb62",
      blue: "#8fbcff",
    },
  });
  const fit = new FitAddon();
  terminal.loadAddon(fit);
  openWithNonce(terminal, host);
  fit.fit();
  // Esc and Tab belong to the shell, so the keyboard leaves it by Shift and Tab.
  terminal.attachCustomKeyEventHandler(({ key, shiftKey }) => !(shiftKey && key === "Tab"));
  const watcher = new ResizeObserver(() => host.clientWidth > 0 && fit.fit());
  watcher.observe(host);
  signal.addEventListener("abort", () => {
    watcher.disconnect();
    terminal.dispose();
  });

  const size = (): object => ({ rows: terminal.rows, columns: terminal.cols });
  const opened = Promise.withResolvers<string>();
  let [keys, isResized] = ["", false];
  // One request at a time keeps the keys in order. Those typed meanwhile go together.
  let sending: Promise<unknown> = opened.promise;
  function flush(): void {
    sending = sending.then(async () => {
      while (keys !== "" || isResized) {
        const body = JSON.stringify({ keys: keys.slice(0, MOST_KEYS), size: isResized ? size() : undefined });
        [keys, isResized] = [keys.slice(MOST_KEYS), false];
        await send(`/shells/${await opened.promise}`, { method: "PUT", body, headers: JSON_BODY }).catch(() => {});
      }
    });
  }
  terminal.onData((typed) => {
    keys += typed;
    flush();
  });
  terminal.onResize(() => {
    isResized = true;
    flush();
  });

  let reason = "The connection to the shell was lost.";
  let drawn: Promise<void> | undefined;
  const parser = createParser({
    onEvent({ data }) {
      const { id, note, output, ended } = parse(data, ShellEvent);
      if (id) opened.resolve(id);
      if (note) terminal.writeln(note);
      if (output)
        drawn = new Promise((done) =>
          terminal.write(
            Uint8Array.from(atob(output), (each) => each.charCodeAt(0)),
            done,
          ),
        );
      reason = ended ?? reason;
    },
  });
  const { body } = await send(`${lessonPath}/shell`, {
    method: "POST",
    body: JSON.stringify(size()),
    headers: JSON_BODY,
    signal,
  });
  terminal.focus();
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  const read = (): Promise<string | undefined> | undefined =>
    reader?.read().then(
      ({ value }) => value,
      () => undefined,
    );
  for (let chunk = await read(); chunk !== undefined; chunk = await read()) {
    parser.feed(chunk);
    await drawn;
  }
  return reason;
}
