import canonicalize from "canonicalize";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { canonical, isCanonical, sameJson } from "./canonical.js";

test("writes what the reference implementation of RFC 8785 writes", async () => {
  const property = fc.property(fc.jsonValue({ stringUnit: "binary" }), (value) => {
    expect(canonical(value)).toBe(canonicalize(value));
  });
  await fc.assert(property, { seed: 8785, numRuns: 2000 });
});

test("takes a text for canonical only if the reference implementation writes it", async () => {
  const property = fc.property(fc.jsonValue({ stringUnit: "binary" }), (value) => {
    for (const text of [JSON.stringify(value), JSON.stringify(value, null, 1), canonicalize(value)])
      expect(isCanonical(text, JSON.parse(text))).toBe(text === canonicalize(JSON.parse(text)));
  });
  await fc.assert(property, { seed: 8785, numRuns: 2000 });
  for (const [text, expected] of [
    ['{"10":0,"9":0}', true],
    ['{"9":0,"10":0}', false],
    ['{"a":1,"a":1}', false],
  ])
    expect(isCanonical(text, JSON.parse(text))).toBe(expected);
});

test("two values are the same exactly when their canonical texts are", async () => {
  const small = fc.anything({
    key: fc.constantFrom("a", "b", "0"),
    values: [fc.constantFrom(0, "", null, undefined)],
    maxDepth: 2,
    maxKeys: 2,
  });
  const property = fc.property(small, small, (left, right) => {
    expect(sameJson(left, right)).toBe(canonical(left) === canonical(right));
  });
  await fc.assert(property, { seed: 8785, numRuns: 5000 });
});

test("sorts members that look like numbers as text, and leaves undefined ones out", () => {
  expect(canonical({ b: undefined, 9: 1e21, 10: -0, a: "\u2028" })).toBe('{"10":0,"9":1e+21,"a":"\u2028"}');
});
