import { expect, test } from "vitest";
import { inPageWords, refusalInPageWords } from "./page-words.ts";

test.for([
  ["The cap of $0.01 is reached. Raise it with learn resume --cap USD.", "The cap of $0.01 is reached. Raise it."],
  [
    "Choose another model with --model, or another region with AWS_REGION.",
    "Choose another model, or another region with AWS_REGION.",
  ],
  ["Give it with --price IN,OUT, in USD per million tokens.", "Give it, in USD per million tokens."],
  ["Raise --price, or choose another model with --model.", "Raise the price, or choose another model."],
  [
    "The operator can raise it with learn token budget ada.b USD, and then learn resume goes on.",
    "The operator can raise it, and then resuming goes on.",
  ],
  [
    "Name fuller docs with --docs: a folder. Or ask for less with --lessons 2.",
    "Name fuller docs: a folder. Or ask for less.",
  ],
  ["It is missing. learn reset 2 brings it back.", "It is missing. Starting over brings it back."],
  ["It failed. Pass --fresh to start anew.", "It failed."],
  ["Restart it with --ctx-size for llama.cpp.", "Restart it with --ctx-size for llama.cpp."],
])("%s", ([said, shown]) => expect(inPageWords(said)).toBe(shown));

test.for([
  ["lessons: Too big: expected number to be <=30", "Give a whole number of lessons, from 1 to 30."],
  [
    "price.output: Invalid input: expected number, received undefined",
    "Give both prices, in US dollars for a million tokens.",
  ],
  ["text: must say something", "Something is missing or too long. Check what you typed."],
  [
    "names: no token is named eve. The operator makes one with learn token create NAME.",
    "No token is named eve. The operator makes one.",
  ],
])("%s", ([detail, shown]) => expect(refusalInPageWords(detail)).toBe(shown));
