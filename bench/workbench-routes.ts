/** Takes a study from an upload to its exports through every route of the workbench, and times each. */
import { setTimeout as sleep } from "node:timers/promises";
import { median } from "./measure.js";
import type { Request, Server } from "./workbench-server.js";

export const AS_ADJUDICATOR = "role=adjudicator&by=human:Ada";
const EXPORTS = "errata.jsonl errata.csv errata.md report.html report.md report.json dataset bundle".split(" ");

/** The fields of replies that later requests need. */
interface Reply {
  id: string;
  token: string;
  ids: string[];
  job: { state: string; error?: { message: string } };
}

function form(options: object, task?: string): FormData {
  const data = new FormData();
  data.set("options", JSON.stringify(options));
  if (task) data.set("file", new File([task], "task.jsonl"));
  return data;
}

export class RouteTimes {
  /** In seconds, by route. */
  readonly times = new Map<string, number>();

  constructor(readonly server: Server) {}

  /** For a request that changes the study, and so is made once. */
  async #once(request: Request, name = request.route.replace(/\?.*/, "")): Promise<Reply> {
    const { seconds, text } = await this.server.call(request);
    this.times.set(name, seconds);
    return text.startsWith("{") && !name.includes("/export/") ? JSON.parse(text) : ({} as Reply);
  }

  /** A quick request is made again, so that its time is not that of loading its code. */
  async #repeated(request: Request, name = request.route.replace(/\?.*/, "")): Promise<Reply> {
    const reply = await this.#once(request, name);
    const isQuick = (this.times.get(name) ?? 0) < 1;
    if (isQuick) this.times.set(name, (await median(3, () => this.server.call(request))).seconds);
    return reply;
  }

  async upload(task: string): Promise<void> {
    const body = form({ auditors: ["relay:chat"] }, task);
    await this.#repeated({ route: "POST /preview", body });
    await this.#repeated({ route: "POST /audit/estimate", body });
    const start = performance.now();
    await this.#once({ route: "POST /audit", body });
    for (let isRunning = true; isRunning; await sleep(20)) {
      const { job } = await this.#once({ route: "GET /overview" });
      if (job.error) throw new Error(job.error.message);
      isRunning = job.state === "running";
    }
    this.times.set("POST /audit, until its job ends", (performance.now() - start) / 1000);
    await this.#repeated({ route: "DELETE /job" });
  }

  async auditByHand(): Promise<void> {
    const chat = { round: "r1", by: "relay:chat", role: "auditor" };
    const reply = { ...chat, text: "ITEM 1\nVERDICT: VALID" };
    await this.#repeated({ route: "POST /packet", body: chat });
    await this.#repeated({ route: "POST /reply", body: { ...reply, dryRun: true } }, "POST /reply, a dry run");
    await this.#once({ route: "POST /reply", body: reply });
    const { id, token } = await this.#once({ route: "POST /links", body: { by: "Bea", role: "auditor" } });
    await this.#repeated({ route: "GET /sheets", token });
    await this.#repeated({ route: "POST /sheets/r1", token });
    await this.#once({ route: "POST /sheets/r1/audit", token, body: { entries: [{ label: 1, verdict: "VALID" }] } });
    for (const path of ["session", "overview", "turns", "links"]) await this.#repeated({ route: `GET /${path}` });
    await this.#once({ route: `DELETE /links/${id}` }, "DELETE /links/ID");
    await this.#once({ route: "POST /rounds/r1/reveal", body: form({ closeOut: ["chat", "Bea"], reason: "Enough." }) });
  }

  async adjudicate(): Promise<void> {
    const queue = `GET /queue?${AS_ADJUDICATOR}`;
    const { ids } = await this.#repeated({ route: queue });
    const checks = await this.#repeated({ route: `${queue}&spotChecks=true` }, "GET /queue of spot checks");
    await this.#repeated({ route: `${queue}&search=double` }, "GET /queue with a search");
    await this.#repeated({ route: `GET /queue/rows?${AS_ADJUDICATOR}&ids=${ids.slice(0, 20)}` });
    await this.#repeated({ route: `GET /queue/next?${AS_ADJUDICATOR}&ids=${ids.slice(0, 50)}` });
    await this.#repeated({ route: `GET /disputes/d1?${AS_ADJUDICATOR}` });
    const reason = "The sum is one too high.";
    await this.#once({
      route: "POST /disputes/d1/response?role=author&by=source",
      body: { stance: "contest", reason },
    });
    await this.#once({ route: `POST /disputes/d1/ruling?${AS_ADJUDICATOR}`, body: { finding: "faulty", reason } });
    await this.#once({ route: "POST /disputes/d1/objection", body: { by: "human:Cy", reason: "Look again." } });
    const check = { finding: "faulty", steps: [1], reason };
    await this.server.call({ route: `POST /disputes/${checks.ids[0]}/ruling?${AS_ADJUDICATOR}`, body: check });
    await this.#repeated({ route: "GET /estimates" });
    await this.#repeated({ route: "POST /spot-checks", body: { more: 1 } });
  }

  async report(): Promise<void> {
    await this.#repeated({ route: "GET /report" });
    for (const what of EXPORTS) await this.#repeated({ route: `GET /export/${what}` });
  }

  async play(): Promise<void> {
    await this.#repeated({ route: "POST /game", body: { players: ["relay:one", "relay:two"] } });
    await this.#repeated({ route: "POST /game/reading", body: { text: "ITEM 1\nPROBLEM: Add." } });
    await this.#repeated({ route: "GET /game" });
  }
}
