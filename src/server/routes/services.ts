import type { Jobs } from "../jobs.js";
import type { Threads } from "../threads.js";

/** What routes work with. */
export interface Services {
  study: string | undefined;
  threads: Threads;
  jobs: Jobs;
  /** Where participants reach the server. */
  origin: string;
}
