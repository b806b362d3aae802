import canonicalize from "canonicalize";
import fc from "fast-check";
import { expect, test } from "vitest";
import { canonical } from "./canonical.js";

test("writes what the reference implementation of RFC 8785 writes", () => {
  const property = fc.property(fc.jsonValue({ stringUnit: "binary" }), (value) => {
    expect(canonical(value)).toBe(canonicalize(value));
  });
  fc.assert(property, { seed: 8785, numRuns: 2000 });
});

test("sorts members that look like numbers as text, and leaves undefined ones out", () => {
  expect(canonical({ b: undefined, 9: 1e21, 10: -0, a: "\u2028" })).toBe('{"10":0,"9":1e+21,"a":"\u2028"}');
});
