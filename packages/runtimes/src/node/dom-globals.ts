/**
 * Runs inside the sandbox: makes a jsdom window the global scope, as test runners for browser code do.
 * Node keeps its own globals, apart from those whose instances jsdom accepts only from itself.
 */
export const DOM_GLOBALS = `
import { createRequire } from "node:module";

const { JSDOM } = createRequire(import.meta.url)("jsdom");
const { window } = new JSDOM("<!doctype html><html><body></body></html>", { url: "http://localhost/", pretendToBeVisual: true });
const replaced = ["Event", "CustomEvent", "EventTarget", "FormData", "File", "Blob", "navigator", "localStorage", "sessionStorage"];
for (const name of Object.getOwnPropertyNames(window)) {
  if (name.startsWith("_") || (name in globalThis && !replaced.includes(name))) continue;
  const set = (value) => Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
  Object.defineProperty(globalThis, name, { get: () => window[name], set, configurable: true });
}
// Signals stay Node's, which fetch and Request need, so a listener's is passed on to one of jsdom's.
const { addEventListener } = window.EventTarget.prototype;
window.EventTarget.prototype.addEventListener = function (type, listener, options) {
  if (!(options?.signal instanceof AbortSignal)) return addEventListener.call(this ?? window, type, listener, options);
  if (options.signal.aborted) return;
  const relay = new window.AbortController();
  options.signal.addEventListener("abort", () => relay.abort());
  addEventListener.call(this ?? window, type, listener, { ...options, signal: relay.signal });
};
globalThis.IS_REACT_ACT_ENVIRONMENT = true;
// Testing Library would otherwise put the whole page into each message.
process.env.DEBUG_PRINT_LIMIT = "0";
`;

/** Testing Library unmounts what a test rendered only if it finds this global. */
export const CLEAN_UP = `
import { afterEach } from "node:test";
globalThis.afterEach = afterEach;
`;
