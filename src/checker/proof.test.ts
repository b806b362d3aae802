import { expect, test } from "vitest";
import { certificateHolds } from "./proof.js";

const holds = (proof) => certificateHolds({ step: 1, claim: "", start: 0, why: "", proof });
const nested = (depth) => Array.from({ length: depth }).reduce((term) => ["-", term], "1");

// Studies store these, so every later release must accept them.
test.each([
  { claim: ["=", ["+", "32", ["-", "20"]], "300"] },
  { claim: [">", ["/", "5", "8"], ["/", "2", "3"]] },
  { claim: ["<=", ["abs", ["+", ["/", "10", "3"], ["-", "3.5"]]], "0.1"] },
  { claim: ["=", ["*", ["percent", "15"], ["mixed", "2", ["/", "1", "2"]]], "1"] },
  { claim: ["=", ["factorial", "7"], ["binomial", "9", "4"]] },
  { claim: ["=", ["mod", ["^", "7", "100000000000000000000"], "10"], "7"] },
  { claim: ["=", ["gcd", "48", "180"], ["lcm", "2", "3"]] },
  { claim: ["!=", ["min", ["floor", "2.5"], ["ceil", "2.5"]], ["max", "1", "2"]] },
  { claim: [">", ["divisor-count", "91"], ["digit-sum", ["totient", "14"]]] },
  { claim: ["=", ["sin", ["degrees", "30"]], ["cos", ["/", ["pi"], "6"]]] },
  { claim: ["=", ["+", ["asin", "0.5"], ["acos", "0.5"]], ["atan", "1"]] },
  { claim: [">=", ["ln", ["e"]], ["log", "100"]] },
  { claim: ["=", ["^", ["+", "1", ["i"]], "2"], "2"] },
  { claim: ["=", ["sum", "k", "1", "10", ["^", "k", "2"]], ["product", "k", "1", "5", "k"]] },
  { claim: ["=", ["*", "x", "x"], "3"], given: [["=", ["^", "x", "4"], "4"]], at: { x: ["^", "2", "0.5"] } },
])("accepts the proof %j", (proof) => {
  expect(holds(proof)).toBe(true);
});

test.each([
  ["a claim that is true", { claim: ["=", ["+", "2", "2"], "4"] }],
  ["a true claim that bounds cannot settle", { claim: ["=", ["sin", ["pi"]], "0"] }],
  ["a premise that is false", { claim: ["=", "x", "1"], given: [["=", "x", "3"]], at: { x: "2" } }],
  ["a variable with no value", { claim: ["=", "x", "1"] }],
  ["a name that objects inherit", { claim: ["=", ["constructor", "1"], "toString"] }],
  ["a division by zero", { claim: ["=", ["/", "1", "0"], "1"] }],
  ["a complex number in an order", { claim: ["<", ["i"], "0"] }],
  ["an unknown operator", { claim: ["=", ["oracle", "1"], "2"] }],
  ["an unknown relation", { claim: ["≈", "1", "2"] }],
  ["too many operands", { claim: ["=", ["/", "1", "2", "3"], "2"] }],
  ["an unknown field", { claim: ["=", "1", "2"], trust: true }],
  ["a JSON number", { claim: ["=", 1, 2] }],
  ["a malformed numeral", { claim: ["=", "1e3", "2"] }],
  ["a tower of powers", { claim: ["=", ["^", "9", ["^", "9", "9"]], "1"] }],
  ["nested sums", { claim: ["=", ["sum", "j", "1", "9999", ["sum", "k", "1", "9999", "k"]], "1"] }],
  ["a very deep term", { claim: ["=", nested(100_000), "2"] }],
  ["a very wide term", { claim: ["=", ["+", ...Array(300_000).fill("1")], "2"] }],
  ["no claim", {}],
  ["null", null],
  ["a list", []],
])("refuses %s", (_name, proof) => {
  expect(holds(proof)).toBe(false);
});
