import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { RelayedPacket, RelayedReply } from "../../../study/workbench/relay.js";
import type { Turn } from "../../../study/workbench/turns.js";
import { useOverview } from "../overview/use-overview.js";
import { ApiError, refresh, send, useApi, withParams } from "../shell/api.js";
import { asSpec, Button, Form, Select, TextField } from "../shell/controls.js";
import { NoStudy, Page } from "../shell/page.js";
import { Link, navigate, useAddress } from "../shell/router.js";
import { useSession } from "../shell/session.js";
import { Empty, Loaded } from "../shell/states.js";
import { Exchange, Filed, type Pasted } from "./exchange.js";

type Parties = Record<string, string>;

function Desk({ parties }: { parties: Parties }): ReactNode {
  const [filed, setFiled] = useState<RelayedReply>();
  const packet = useQuery({
    queryKey: ["/packet", parties],
    queryFn: () => send<RelayedPacket>("/packet", parties),
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  async function file(reply: Pasted): Promise<void> {
    setFiled(await send<RelayedReply>("/reply", { ...parties, ...reply }));
    await refresh("/packet", "/turns");
  }
  const isDone = packet.error instanceof ApiError && (filed || packet.error.failure.code === "NOTHING_OWED");
  return (
    <>
      {filed && <Filed reading={filed} />}
      {isDone ? (
        <Empty title="Nothing more is asked of them now">
          <Link className="button primary" href="/">
            See what is next
          </Link>
        </Empty>
      ) : (
        <Loaded query={packet}>
          {(issued) => (
            <Exchange packet={issued} read={(text) => send("/reply", { ...parties, text, dryRun: true })} file={file} />
          )}
        </Loaded>
      )}
      {!isDone && packet.data?.purpose === "design-guess" && (
        <p className="muted">
          The guess is optional. <Link href="/">Go on without it.</Link>
        </p>
      )}
    </>
  );
}

function NewTurn({ round: asked }: { round?: string }): ReactNode {
  const rounds = useOverview().data?.status?.rounds ?? [];
  const [form, setForm] = useState({ name: "", round: asked ?? "", role: "" });
  const round = form.round || (rounds.at(-1)?.id ?? "");
  const role = form.role || (rounds.find(({ id }) => id === round)?.amended ? "adjudicator" : "auditor");
  if (rounds.length === 0) return null;
  return (
    <Form
      className="card stack"
      onSubmit={() => navigate(withParams("/relay", { round, by: asSpec(form.name, "relay"), role }))}
    >
      <h2>Bring in a chat</h2>
      <div className="fields">
        <TextField
          label="The chat's model"
          placeholder="As in gpt-5"
          required
          value={form.name}
          onChange={(name) => setForm({ ...form, name })}
        />
        <Select label="Round" value={round} onChange={(round) => setForm({ ...form, round })}>
          {rounds.map(({ id }) => (
            <option key={id}>{id}</option>
          ))}
        </Select>
        <Select label="Role" value={role} onChange={(role) => setForm({ ...form, role })}>
          <option>auditor</option>
          <option>adjudicator</option>
        </Select>
      </div>
      <p>
        <Button type="submit" look="primary">
          Get the packet
        </Button>
      </p>
    </Form>
  );
}

function Turns(): ReactNode {
  return (
    <Loaded query={useApi<Turn[]>("/turns", { refetchInterval: 3_000 })}>
      {(turns) =>
        turns.length === 0 ? (
          <Empty title="No reply is awaited">
            <p>When a round needs a task, an audit or a response by hand, it appears here.</p>
          </Empty>
        ) : (
          <section className="card stack tight">
            <h2>Awaited</h2>
            <ul className="list">
              {turns.map(({ round, actor, role }) => (
                <li key={`${round} ${actor} ${role}`}>
                  <span>
                    <bdi>{actor}</bdi>, as {role} of round {round}
                  </span>
                  <Link className="button" href={withParams("/relay", { round, by: actor, role })}>
                    Get the packet
                  </Link>
                </li>
              ))}
            </ul>
          </section>
        )
      }
    </Loaded>
  );
}

export function RelayPage(): ReactNode {
  const { search, searchParams } = useAddress();
  const { role, study } = useSession();
  const parties = Object.fromEntries(searchParams);
  if (!study) return <NoStudy title="Relay desk" />;
  return (
    <Page title="Relay desk" lead="Carry packets to a chat and its replies back. Both go on record word for word.">
      {parties.round && parties.by ? (
        <Desk key={search} parties={parties} />
      ) : (
        <>
          {!parties.round && <Turns />}
          {role === "facilitator" && <NewTurn round={parties.round} />}
        </>
      )}
    </Page>
  );
}
