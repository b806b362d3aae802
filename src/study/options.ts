export const DEFAULT_STUDY = "study";

export interface Progress {
  /** What is being done, as in "Checking". */
  task: string;
  done: number;
  total: number;
  /** Anything else worth seeing, such as the cost so far. */
  detail?: string;
}

export interface RunOptions {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** Something that the user should know, which is no part of the result. */
  onNotice?: (notice: string) => void;
}

export interface StudyOptions extends RunOptions {
  /** The study's folder. Default: `./study`. */
  study?: string;
}

const ITEMS_BETWEEN_REPORTS = 512;

/** For loops over a round's items: call the result once an item. */
export function progressCounter({ onProgress }: RunOptions, task: string, total: number): () => void {
  let done = 0;
  return () => {
    if (++done % ITEMS_BETWEEN_REPORTS === 0) onProgress?.({ task, done, total });
  };
}
