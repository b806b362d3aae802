// The least that any verifier must do: read, hash and parse each line of a ledger.
const { hash } = require("node:crypto");
const { readFileSync } = require("node:fs");

const bytes = readFileSync(process.argv[2]);
let previous = "0".repeat(64);
for (let start = 0, end = bytes.indexOf(10); end >= 0; start = end + 1, end = bytes.indexOf(10, start)) {
  const line = bytes.subarray(start, end);
  if (JSON.parse(line.toString()).prev !== previous) throw new Error("The chain is broken.");
  previous = hash("sha256", line);
}
