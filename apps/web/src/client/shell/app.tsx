import { ServerInfo } from "@coursewright/contracts";
import type { VNode } from "preact";
import { useEffect, useErrorBoundary, useRef, useState } from "preact/hooks";
import { CourseFrame } from "../course/course-frame.tsx";
import { Home } from "../home/home.tsx";
import { Failure, Loading, Notice } from "../ui/states.tsx";
import { useLoad } from "../ui/use-load.ts";
import { usePoll } from "../ui/use-poll.ts";
import { get } from "./gateway.ts";
import { Header } from "./header.tsx";
import { routeOf } from "./route.ts";
import { ServerContext } from "./server-context.ts";
import { currentToken, SESSION_EVENT } from "./session.ts";
import { SignIn } from "./sign-in.tsx";

export function App(): VNode {
  const [, setChanges] = useState(0);
  const [fault, forgetFault] = useErrorBoundary();
  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    const changed = (): void => setChanges((count) => count + 1);
    addEventListener(SESSION_EVENT, changed);
    addEventListener("hashchange", () => {
      changed();
      scrollTo(0, 0);
      main.current?.focus({ preventScroll: true });
    });
  }, []);
  const token = currentToken();
  return (
    <>
      <Header signedIn={token !== null} onSkip={() => main.current?.focus()} />
      <main ref={main} tabIndex={-1}>
        {fault ? (
          <Failure error="This page could not be shown." onRetry={forgetFault} />
        ) : token === null ? (
          <SignIn />
        ) : (
          <SignedIn key={token} hash={location.hash} />
        )}
      </main>
    </>
  );
}

function SignedIn({ hash }: { hash: string }): VNode {
  const server = useLoad(() => get("/server", ServerInfo), []);
  useEffect(() => {
    const pulse = new Worker("assets/pulse.js");
    pulse.onmessage = server.reload;
    return () => pulse.terminate();
  }, []);
  // While the server is away, the notice that says so goes as soon as it is back.
  usePoll(async () => server.error && server.reload(), 1000);
  if (!server.value) return server.error ? <Failure error={server.error} onRetry={server.reload} /> : <Loading />;
  const route = routeOf(hash);
  return (
    <ServerContext.Provider value={{ ...server.value, reload: server.reload }}>
      {server.error && (
        <div class="offline">
          <Notice tone="bad">{server.error}</Notice>
        </div>
      )}
      {route.page === "home" ? <Home /> : <CourseFrame key={route.course} route={route} />}
    </ServerContext.Provider>
  );
}
