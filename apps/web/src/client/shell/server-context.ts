import type { ServerInfo } from "@coursewright/contracts";
import { createContext } from "preact";

export interface Server extends ServerInfo {
  reload(): Promise<void>;
}

export const ServerContext = createContext<Server>({ engine: null, demo: null, laptop: false, reload: async () => {} });
