// Imports point down this list only.
const layers = [
  "cli",
  "web",
  "server",
  "study",
  "actors",
  "datasets",
  "ledger",
  "report",
  "generator",
  "protocol",
  "checker",
  "stats",
];
const pure = layers.slice(layers.indexOf("report"));

module.exports = {
  forbidden: [
    ...layers.slice(1).map((layer, above) => ({
      name: `${layer}-imports-down`,
      severity: "error",
      from: { path: `^src/${layer}/` },
      to: { path: `^src/(index\\.ts|(${layers.slice(0, above + 1).join("|")})/)` },
    })),
    {
      name: "web-imports-only-types",
      severity: "error",
      from: { path: "^src/web/" },
      to: { path: "^src/(?!web/|protocol/wording\\.ts)", dependencyTypesNot: ["type-only"] },
    },
    {
      name: "pure-layers-touch-nothing",
      severity: "error",
      from: { path: `^src/(${pure.join("|")})/` },
      to: { dependencyTypes: ["core"], pathNot: "^(node:)?crypto$" },
    },
    {
      name: "no-cycles",
      severity: "error",
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } },
    },
  ],
  options: { doNotFollow: "node_modules", exclude: "\\.test\\.ts$", tsPreCompilationDeps: true },
};
