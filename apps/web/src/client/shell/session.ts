import { hrefOf } from "./route.ts";
import { forgetAllBut, recall, remember } from "./storage.ts";

/** Fired on the window when the token changes. */
export const SESSION_EVENT = "session";

let token = recall("token");
let refusal: string | undefined;

export const currentToken = (): string | null => token;

/** Why the last token was dropped, if the server turned it down. */
export const whyRefused = (): string | undefined => refusal;

function adopt(next: string | null): void {
  token = next;
  dispatchEvent(new Event(SESSION_EVENT));
}

/** All that the browser holds of one person goes before the next one's token is used. */
export function setToken(given: string | null): void {
  // Anything else could not be sent in a header.
  refusal = given === null || /^[!-~]+$/.test(given) ? undefined : "That token is not valid.";
  const next = refusal ? null : given;
  if (next !== recall("token")) forgetAllBut("theme");
  remember("token", next);
  adopt(next);
}

export function refuseToken(refused: string | null, why: string): void {
  if (refused !== recall("token")) return;
  setToken(null);
  refusal = why;
}

/** Signing in or out in one tab does so in all. */
export function followOtherTabs(): void {
  addEventListener("storage", () => recall("token") !== token && adopt(recall("token")));
}

/** Returns a test of whether the person who is signed in now still is. Work that outlasts them must then stop. */
export function thisSession(): () => boolean {
  const mine = token;
  return () => token === mine && recall("token") === mine;
}

/** The CLI's link is `#token=…&course=…`. The token leaves the address bar and the history at once. */
export function takeTokenFromLink(): void {
  // A token holds no space, so a plus sign is itself.
  const link = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B"));
  const given = link.get("token");
  if (given === null) return;
  const course = link.get("course");
  history.replaceState(null, "", course ? hrefOf(course) : "#/");
  setToken(given);
}
