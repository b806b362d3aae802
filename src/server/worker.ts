/** The other end of `Threads`. */
import type { MessagePort } from "node:worker_threads";
import { CorrigendaError } from "../protocol/errors.js";
import { audit, estimateAudit } from "../study/audit/audit.js";
import type { Progress, RunOptions } from "../study/options.js";
import { readPlayReply } from "../study/play/play.js";
import { reveal } from "../study/relay/reveal.js";
import { download, reportJson } from "../study/workbench/download.js";
import { estimates } from "../study/workbench/estimates.js";
import { playMove } from "../study/workbench/game.js";
import { previewUpload } from "../study/workbench/preview.js";
import { queue } from "../study/workbench/queue.js";
import { relayPacket, relayReply } from "../study/workbench/relay.js";
import { assignments, fileSheet, openSheet } from "../study/workbench/sheet.js";

const TASKS = {
  audit,
  assignments,
  download,
  estimateAudit,
  estimates,
  fileSheet,
  openSheet,
  packet: relayPacket,
  playMove,
  queue,
  readPlayReply,
  reply: relayReply,
  report: reportJson,
  reveal,
  previewUpload,
};
export type Tasks = typeof TASKS;

export interface Call {
  name: keyof Tasks;
  options: object;
  port: MessagePort;
}

export type Ending = { result: unknown } | { error: Pick<CorrigendaError, "code" | "message" | "nextStep" | "kind"> };
export type Message = Ending | { progress: Progress } | { notice: string };

export default async function perform({ name, options, port }: Call): Promise<void> {
  const send = (message: Message): void => port.postMessage(message);
  const controller = new AbortController();
  port.on("message", () => controller.abort());
  const running: RunOptions = {
    signal: controller.signal,
    onProgress: (progress) => send({ progress }),
    onNotice: (notice) => send({ notice }),
  };
  try {
    send({ result: await TASKS[name]({ ...options, ...running } as never) });
  } catch (error) {
    // An error's own fields do not survive the passage between threads.
    if (!(error instanceof CorrigendaError)) throw error;
    send({ error: { code: error.code, message: error.message, nextStep: error.nextStep, kind: error.kind } });
  }
}
