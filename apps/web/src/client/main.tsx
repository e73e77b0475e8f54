import "./shell/no-eval.ts";
import { render } from "preact";
import { App } from "./shell/app.tsx";
import { followOtherTabs, takeTokenFromLink } from "./shell/session.ts";
import { applySavedTheme } from "./shell/theme.ts";

applySavedTheme();
followOtherTabs();
takeTokenFromLink();
addEventListener("hashchange", takeTokenFromLink);
render(<App />, document.getElementById("app") ?? document.body);
