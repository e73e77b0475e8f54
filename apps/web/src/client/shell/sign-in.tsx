import type { VNode } from "preact";
import { Notice } from "../ui/states.tsx";
import { submitted } from "../ui/submitted.ts";
import { Title } from "../ui/title.tsx";
import { setToken, whyRefused } from "./session.ts";

export function SignIn(): VNode {
  return (
    <form class="page narrow card stack" onSubmit={submitted(({ token = "" }) => setToken(token))}>
      <Title>Sign in</Title>
      <p class="muted">
        Open the link that <code>learn open</code> prints, or paste this server's token.
      </p>
      <label>
        Token
        <input name="token" type="password" autocomplete="current-password" required />
      </label>
      {whyRefused() && <Notice tone="bad">{whyRefused()}</Notice>}
      <button type="submit" class="primary">
        Sign in
      </button>
    </form>
  );
}
