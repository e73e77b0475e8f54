import { type Script, scriptedModel } from "@coursewright/testkit";
import { type StandIn, startStandIn } from "@coursewright/testkit/providers";

/** Keeps replies back, so that a fault lands at a known point of a build. */
export interface Gate {
  /** The steps of the calls that it has kept waiting, in order of arrival. */
  held: string[];
  /** Answers those whose step matches. */
  release(step: RegExp): void;
  /** Answers them all, and holds no more. */
  open(): void;
}

export interface GatedProvider extends StandIn {
  script: Script;
  /** Holds the first call whose step matches, and every call after it. */
  closeAt(step: RegExp): Gate;
}

/** The strict Gemini stand-in, playing the scripted model. */
export async function startGatedProvider(): Promise<GatedProvider> {
  let pass: (step: string) => Promise<void> | undefined = () => undefined;
  const standIn = await startStandIn("gemini", {
    async answer(request) {
      await pass(request.step);
      return scriptedModel(provider.script)(request);
    },
  });
  const provider: GatedProvider = {
    ...standIn,
    script: {},
    closeAt(first) {
      const waiting: { step: string; answer(): void }[] = [];
      const held: string[] = [];
      pass = (step) => {
        if (held.length === 0 && !first.test(step)) return undefined;
        held.push(step);
        return new Promise((answer) => waiting.push({ step, answer }));
      };
      return {
        held,
        release(pattern) {
          for (const { step, answer } of waiting) if (pattern.test(step)) answer();
        },
        open() {
          pass = () => undefined;
          for (const { answer } of waiting) answer();
        },
      };
    },
  };
  return provider;
}
