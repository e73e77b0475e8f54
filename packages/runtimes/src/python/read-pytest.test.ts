import { expect, test } from "vitest";
import { steadyPython } from "./read-pytest.ts";

test("advice to use pytest's own flags is dropped", () => {
  const said =
    "Omitting 2 identical items, use -vv to show\n  Use -v to get more diff\n(3 lines hidden), use '-vv' to show";
  expect(steadyPython(said)).toBe("Omitting 2 identical items\n(3 lines hidden)");
});
