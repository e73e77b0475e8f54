import { expect, test } from "vitest";
import { withOrderDrawn } from "./quiz.ts";

test("each question's order is drawn on its own: no place beats chance, and three answers do not give the fourth", () => {
  const keys = Array.from({ length: 500 }, (_, quiz) =>
    [1, 2, 3, 4].map((number) => {
      const drawn = withOrderDrawn(
        { stem: `${quiz}.${number}`, options: ["right", "b", "c", "d"], right: [0] },
        "u1-l1",
      );
      expect(drawn.options[drawn.right[0]]).toBe("right");
      return drawn.right[0];
    }),
  );
  for (const place of [0, 1, 2, 3])
    expect(keys.flat().filter((each) => each === place).length / 2000).toBeCloseTo(0.25, 1);
  // By chance, 24 in 256 keys use each letter once.
  expect(keys.filter((key) => new Set(key).size === 4).length / 500).toBeCloseTo(24 / 256, 1);
});
