// `npm start` audits the example. `npm start -- ARGS` runs any other command.
if (process.argv.length === 2) {
  process.argv.push("audit", "examples/worked-problems.jsonl", "--study", "example-study");
  console.error(`npx corrigenda ${process.argv.slice(2).join(" ")}\n`);
}
await import(import.meta.resolve("../dist/cli.js"));
