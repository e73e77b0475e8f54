import { autocompletion, closeBrackets } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorState, Transaction } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { highlighter } from "./highlighter.ts";
import { languageOf } from "./languages.ts";

interface Props {
  path: string;
  content: string;
  editable: boolean;
  onChange(content: string): void;
  onRun(): void;
}

function stateFor(latest: { current: Props }): EditorState {
  const { path, content, editable } = latest.current;
  const run = (): boolean => {
    latest.current.onRun();
    return true;
  };
  return EditorState.create({
    doc: content,
    selection: { anchor: Math.max(0, content.replaceAll("\r\n", "\n").indexOf("TODO")) },
    extensions: [
      EditorView.cspNonce.of(document.querySelector<HTMLElement>("link[nonce]")?.nonce ?? ""),
      EditorView.contentAttributes.of({ "aria-label": path, tabindex: "0" }),
      EditorView.lineWrapping,
      EditorState.readOnly.of(!editable),
      EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        if (!docChanged || transactions.some((each) => each.annotation(Transaction.remote))) return;
        // The file keeps the line endings that its editor gave it.
        const ending = latest.current.content.includes("\r\n") ? "\r\n" : "\n";
        latest.current.onChange(state.doc.sliceString(0, state.doc.length, ending));
      }),
      keymap.of([{ key: "Mod-Enter", run }, ...defaultKeymap, ...historyKeymap, indentWithTab]),
      indentUnit.of(/^(\t| {2,4})(?=\S)/m.exec(content)?.[0] ?? (path.endsWith(".py") ? "    " : "  ")),
      languageOf(path) ?? [],
      syntaxHighlighting(highlighter),
      [lineNumbers(), highlightActiveLine(), highlightSpecialChars(), bracketMatching()],
      [history(), indentOnInput(), closeBrackets(), autocompletion({ activateOnTyping: false })],
    ],
  });
}

/** Each file keeps its own undo history. New `content` from outside replaces only what differs, so the cursor stays. */
export function Editor(props: Props): VNode {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const states = useRef(new Map<string, EditorState>());
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    const state = states.current.get(props.path) ?? stateFor(latest);
    const scrollTo = EditorView.scrollIntoView(state.selection.main.head, { y: "nearest" });
    const opened = new EditorView({ state, parent: host.current ?? undefined });
    if (matchMedia("(min-width: 64rem)").matches) opened.dispatch({ effects: scrollTo });
    view.current = opened;
    return () => {
      states.current.set(props.path, opened.state);
      opened.destroy();
    };
  }, [props.path]);

  useLayoutEffect(() => {
    const [old, next] = [view.current?.state.doc.toString(), props.content.replace(/\r\n?/g, "\n")];
    if (old === undefined || old === next) return;
    let from = 0;
    while (old[from] === next[from]) from++;
    let same = 0;
    while (from + same < Math.min(old.length, next.length) && old.at(-1 - same) === next.at(-1 - same)) same++;
    view.current?.dispatch({
      changes: { from, to: old.length - same, insert: next.slice(from, next.length - same) },
      annotations: Transaction.remote.of(true),
    });
  }, [props.path, props.content]);

  return <div class="editor" ref={host} />;
}
