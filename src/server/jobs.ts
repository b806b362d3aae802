/** The one long job that the browser has started, such as an audit. It goes on when the page is closed. */
import type { Progress, RunOptions } from "../study/options.js";
import { type Failure, failureOf, Refusal } from "./failure.js";

export interface Job {
  title: string;
  state: "running" | "ended";
  progress?: Progress;
  notices: string[];
  error?: Failure;
}

type Work<Result> = (options: RunOptions) => Promise<Result>;

const NOTICES_KEPT = 20;
const RESUME = "What was finished is kept. Start it again to resume.";

export class Jobs {
  latest: Job | null = null;
  #controller?: AbortController;
  #ended?: Promise<unknown>;

  #begin<Result>(title: string, work: Work<Result>): [Job, Promise<Result>] {
    if (this.latest?.state === "running") {
      throw new Refusal(409, "BUSY", `${this.latest.title} is still running.`, "Wait for it, or stop it.");
    }
    const job: Job = { title, state: "running", notices: [] };
    this.#controller = new AbortController();
    this.latest = job;
    const { signal } = this.#controller;
    const result = work({
      signal,
      onProgress: (progress) => Object.assign(job, { progress }),
      onNotice: (notice) => Object.assign(job, { notices: [...job.notices, notice].slice(-NOTICES_KEPT) }),
    }).catch((error: unknown) => {
      throw signal.aborted ? new Refusal(409, "STOPPED", `${title} was stopped.`, RESUME) : error;
    });
    this.#ended = result.catch(() => undefined).then(() => Object.assign(job, { state: "ended" }));
    return [job, result];
  }

  /** For a request that does not wait: the job keeps its own error. */
  start(title: string, work: Work<unknown>): Job {
    const [job, result] = this.#begin(title, work);
    result.catch((error: unknown) => Object.assign(job, { error: failureOf(error, true) }));
    return job;
  }

  /** For a request that waits for the result, or the error. */
  run<Result>(title: string, work: Work<Result>): Promise<Result> {
    return this.#begin(title, work)[1];
  }

  /** Stops a running job, which keeps what it has finished, or forgets one that has ended. */
  async stop(): Promise<void> {
    if (this.latest?.state !== "running") this.latest = null;
    this.#controller?.abort();
    await this.#ended;
  }
}
