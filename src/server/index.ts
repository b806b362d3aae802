import type { ServeOptions, Serving } from "./start.js";

export type { ServeOptions, Serving };

/** Starts the workbench, and resolves once it listens. Importing the library does not load the server. */
export async function serve(options: ServeOptions = {}): Promise<Serving> {
  const { startServer } = await import("./start.js");
  return startServer(options);
}
