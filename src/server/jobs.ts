/** The one long job that the browser has started, such as an audit. It goes on when the page is closed. */
import type { Progress, RunOptions } from "../study/options.js";
import { type Failure, failureOf, Refusal } from "./failure.js";

export interface Job {
  title: string;
  state: "running" | "done" | "stopped" | "failed";
  progress?: Progress;
  notices: string[];
  error?: Failure;
}

const NOTICES_KEPT = 20;

export class Jobs {
  latest: Job | null = null;
  #controller?: AbortController;
  #ended?: Promise<unknown>;

  /** Resolves with the result, or with undefined if the job was stopped or failed. */
  start<Result>(title: string, work: (options: RunOptions) => Promise<Result>): Promise<Result | undefined> {
    if (this.latest?.state === "running") {
      throw new Refusal(409, "BUSY", `${this.latest.title} is still running.`, "Wait for it, or stop it.");
    }
    const job: Job = { title, state: "running", notices: [] };
    this.#controller = new AbortController();
    this.latest = job;
    const { signal } = this.#controller;
    const ended = work({
      signal,
      onProgress: (progress) => Object.assign(job, { progress }),
      onNotice: (notice) => Object.assign(job, { notices: [...job.notices, notice].slice(-NOTICES_KEPT) }),
    }).then(
      (result) => {
        job.state = signal.aborted ? "stopped" : "done";
        return result;
      },
      (error: unknown) => {
        Object.assign(job, signal.aborted ? { state: "stopped" } : { state: "failed", error: failureOf(error, true) });
        return undefined;
      },
    );
    this.#ended = ended;
    return ended;
  }

  /** Stops a running job, which keeps what it has finished, or forgets one that has ended. */
  async stop(): Promise<void> {
    if (this.latest?.state !== "running") this.latest = null;
    this.#controller?.abort();
    await this.#ended;
  }
}
