import { expect, test } from "vitest";
import { commitTo } from "./commitment.js";
import { diagnoseMismatch } from "./mismatch.js";

test.each([
  ["a\nb", "a\r\nb", ["CRLF"]],
  ["a\r\nb", "a\nb", ["CRLF"]],
  ["a\nb", "\ufeffa\nb", ["BOM"]],
  ["a\nb", "a\nb\n", ["final LF"]],
  ["a\nb\n", "a\nb", ["final LF"]],
  ["a b", "a\u00a0b", ["no-break spaces"]],
  ["caf\u00e9", "cafe\u0301", ["Unicode form"]],
  ['say "it\'s"', "say “it’s”", ["curly quotes"]],
  ["a\nb", "\ufeffa\r\nb\r\n", ["BOM", "final LF", "CRLF"]],
  ["x²", "x2", ["changed content"]],
  ["x2", "x²", ["changed content"]],
])("sealed %j and revealed %j names %j", (sealed, revealed, causes) => {
  const commitment = commitTo(Buffer.from(sealed));
  expect(diagnoseMismatch(Buffer.from(revealed), commitment).causes).toEqual(causes);
  expect(diagnoseMismatch(Buffer.from(revealed), { ...commitment, bytes: null }).causes).toEqual(causes);
});

test("names UTF-16, which Windows editors save", () => {
  expect(diagnoseMismatch(Buffer.from("\ufeffa\r\nb", "utf16le"), commitTo(Buffer.from("a\nb"))).causes).toEqual([
    "UTF-16",
    "CRLF",
  ]);
});
