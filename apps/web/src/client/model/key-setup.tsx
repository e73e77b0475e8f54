import { ServerInfo } from "@coursewright/contracts";
import type { VNode } from "preact";
import { useContext, useState } from "preact/hooks";
import { put } from "../shell/gateway.ts";
import { ServerContext } from "../shell/server-context.ts";
import { ActionError } from "../ui/states.tsx";
import { type Fields, submitted } from "../ui/submitted.ts";
import { useAction } from "../ui/use-action.ts";
import { modelIn, PriceFields } from "./model-fields.tsx";

const PROVIDERS = {
  gemini: ["Google Gemini", "Get one at aistudio.google.com/apikey. It needs billing turned on."],
  bedrock: ["Amazon Bedrock", "Make a Bedrock API key in the AWS console."],
  openai: ["An OpenAI-compatible server", "Such as Ollama, llama.cpp or OpenRouter. One of your own may need no key."],
} as const;
type Provider = keyof typeof PROVIDERS;

/** A laptop's user gives a key here. On a server it names the setting, since only the operator can. */
export function KeySetup({ onSaved }: { onSaved?(choice: object): Promise<unknown> }): VNode {
  const server = useContext(ServerContext);
  const [engine, setEngine] = useState<Provider>("gemini");
  const action = useAction();
  if (!server.laptop) {
    return (
      <p>
        The server's operator sets <code>GEMINI_API_KEY</code>, or AWS credentials, or <code>LEARN_ENGINE</code> with
        that engine's own settings, and starts it again.
      </p>
    );
  }

  async function save(fields: Fields, form: HTMLFormElement): Promise<void> {
    const [key, baseUrl, region] = [fields.key, fields.baseUrl, fields.region].map((field) => field || undefined);
    const choice = { ...modelIn(fields), engine };
    await put("/server/engine", { ...choice, key, baseUrl, region }, ServerInfo);
    form.reset();
    await onSaved?.(choice);
    await server.reload();
  }

  return (
    <form class="stack" onSubmit={submitted((fields, form) => action.run(() => save(fields, form)))}>
      <div class="fields">
        <label>
          Provider
          <select value={engine} onChange={({ currentTarget }) => setEngine(currentTarget.value as Provider)}>
            {Object.entries(PROVIDERS).map(([name, [label]]) => (
              <option key={name} value={name}>
                {label}
              </option>
            ))}
          </select>
        </label>
        <label>
          Key
          <input name="key" type="password" autocomplete="off" required={engine !== "openai"} />
        </label>
        {engine === "bedrock" && (
          <label>
            Region
            <input name="region" placeholder="us-east-1" />
          </label>
        )}
        {engine === "openai" && (
          <>
            <label>
              Its address
              <input name="baseUrl" type="url" required placeholder="http://localhost:11434/v1" />
            </label>
            <label>
              The model's id
              <input name="model" required />
            </label>
            <PriceFields required />
          </>
        )}
      </div>
      <p class="muted small">
        {PROVIDERS[engine][1]} It is tried with one tiny call, and saved on this computer, where only you can read it.
      </p>
      <ActionError of={action} />
      <div class="row">
        <button type="submit" aria-busy={action.busy}>
          Try and save
        </button>
      </div>
    </form>
  );
}
