import { ENGINES, type Price } from "@coursewright/contracts";
import type { VNode } from "preact";
import { type Fields, numberIn } from "../ui/submitted.ts";

export function PriceFields({ required = false }: { required?: boolean }): VNode {
  const hint = required ? "0 if it is free" : "Only if it is not known";
  return (
    <>
      <label>
        USD a million tokens in
        <input name="input" type="number" min={0} step="any" required={required} placeholder={hint} />
      </label>
      <label>
        USD a million tokens out
        <input name="output" type="number" min={0} step="any" required={required} placeholder={hint} />
      </label>
    </>
  );
}

/** `usual` names what an untouched engine stands for. */
export function ModelFields({ usual }: { usual: string }): VNode {
  return (
    <>
      <label>
        Engine
        <select name="engine">
          <option value="">{usual}</option>
          {ENGINES.filter((engine) => engine !== "replay").map((engine) => (
            <option key={engine}>{engine}</option>
          ))}
        </select>
      </label>
      <label>
        Model
        <input name="model" placeholder="Its usual one" />
      </label>
      <PriceFields />
    </>
  );
}

/** What a form's `ModelFields` ask for. */
export function modelIn({ engine, model, input, output }: Fields): {
  engine?: string;
  model?: string;
  price?: Partial<Price>;
} {
  return {
    ...(engine && { engine }),
    ...(model && { model }),
    ...((input || output) && { price: { input: numberIn(input), output: numberIn(output) } }),
  };
}
