/** `--mode report` builds one self-contained file; `--mode workbench` builds a folder for the server. */
import { createHash } from "node:crypto";
import { join } from "node:path";
import { defineConfig, type Plugin } from "vite";

const pathTo = (relative: string): string => join(import.meta.dirname, relative);

/** The root on the command line overrides this file's, and only a plugin overrides that. */
const pageAsRoot: Plugin = { name: "page-as-root", config: (_config, { mode }) => ({ root: pathTo(mode) }) };

/** Browsers make these rare faces from the regular ones. */
const SYNTHESISED_FACE =
  /@font-face\{[^}]*(?:(?:Caligraphic|Fraktur|SansSerif)-(?:Bold|Italic)|Main-BoldItalic)[^}]*\}/g;
const OLDER_FORMAT = /,url\([^)]+\.(?:woff|ttf)\) format\("\w+"\)/g;

const fewerMathFonts: Plugin = {
  name: "fewer-math-fonts",
  enforce: "pre",
  transform: {
    filter: { id: /katex\.min\.css$/ },
    handler: (css) => css.replace(SYNTHESISED_FACE, "").replace(OLDER_FORMAT, ""),
  },
};

/** Moves the script and styles into the page, under a policy that lets only that script run and nothing load. */
const singleFile: Plugin = {
  name: "single-file",
  enforce: "post",
  generateBundle(_options, bundle) {
    const page = bundle["index.html"];
    if (page?.type !== "asset") throw new Error("The report has no index.html.");
    let [script, styles] = ["", ""];
    for (const [name, output] of Object.entries(bundle).filter(([, output]) => output !== page)) {
      if (output.type === "chunk") script += output.code.replace(/<(?=\/script|!--)/gi, "\\x3C");
      else styles += output.source;
      delete bundle[name];
    }
    const hash = createHash("sha256").update(script).digest("base64");
    const policy = `default-src 'none'; script-src 'sha256-${hash}'; style-src 'unsafe-inline'; font-src data:; img-src data:`;
    const head = `<meta http-equiv="Content-Security-Policy" content="${policy}"><style>${styles}</style><script type="module">${script}</script>`;
    page.source = String(page.source)
      .replace(/<script type="module"[^>]*><\/script>|<link rel="stylesheet"[^>]*>/g, "")
      .replace("</head>", () => `${head}</head>`);
  },
};

export default defineConfig(({ mode }) => {
  const isReport = mode === "report";
  return {
    publicDir: false,
    plugins: [pageAsRoot, fewerMathFonts, isReport && singleFile],
    build: {
      outDir: pathTo(`../../dist/web/${mode}`),
      emptyOutDir: true,
      // The first versions with light-dark().
      cssTarget: ["chrome123", "firefox120", "safari17.5"],
      assetsInlineLimit: () => isReport,
      cssCodeSplit: false,
      modulePreload: false,
      reportCompressedSize: false,
      chunkSizeWarningLimit: 2_000,
      rolldownOptions: {
        output: { codeSplitting: !isReport },
        checks: { pluginTimings: false, moduleLevelDirective: false },
      },
    },
  };
});
