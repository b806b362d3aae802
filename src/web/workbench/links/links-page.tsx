import { type ReactNode, useState } from "react";
import type { RoundStatus } from "../../../study/status.js";
import type { Link, NewLink, Role } from "../../../study/workbench/links.js";
import { Badge } from "../../parts/badge.js";
import { useOverview } from "../overview/use-overview.js";
import { remove, send, useAction, useApi } from "../shell/api.js";
import { Button, Check, Form, Select, TextField } from "../shell/controls.js";
import { CopyButton } from "../shell/copy-button.js";
import { Page } from "../shell/page.js";
import { useAddress } from "../shell/router.js";
import { Empty, Loaded, Problem } from "../shell/states.js";

const SEES: Record<Role, string> = {
  adjudicator: "Sees disputes with no names and no source ids, and rules on them.",
  auditor: "Sees the items and their own audit. The reveal waits for them.",
  author: "Sees the disputes on their own rounds, and accepts or contests them. A data set's author is source.",
};

function LinkForm({ rounds }: { rounds: RoundStatus[] }): ReactNode {
  const asked = useAddress().searchParams;
  const [form, setForm] = useState({
    name: asked.get("actor") ?? "",
    role: (asked.has("round") ? "auditor" : "adjudicator") as Role,
    round: asked.get("round") ?? "",
    related: false,
  });
  const { name, role, round, related } = form;
  const make = useAction(() => {
    const terms = role === "auditor" ? { round: round || undefined } : { related: role === "adjudicator" && related };
    return send<NewLink>("/links", { by: name, role, ...terms });
  }, "/links");
  return (
    <Form className="card stack" onSubmit={() => make.mutate()}>
      <h2>New link</h2>
      <div className="fields">
        <TextField label="Name" required value={name} onChange={(name) => setForm({ ...form, name })} />
        <Select label="Role" value={role} onChange={(role) => setForm({ ...form, role: role as Role })}>
          {Object.keys(SEES).map((option) => (
            <option key={option}>{option}</option>
          ))}
        </Select>
        {role === "auditor" && (
          <Select label="Round" value={round} onChange={(round) => setForm({ ...form, round })}>
            <option value="">Every sealed round</option>
            {rounds.map(({ id, amended }) => (
              <option key={id} value={id}>
                {amended ? `${id} (revealed, so not blind)` : id}
              </option>
            ))}
          </Select>
        )}
      </div>
      <p className="muted small">{SEES[role]} A new name is a person's; for a new chat, write relay:NAME.</p>
      {role === "adjudicator" && (
        <Check checked={related} onChange={(related) => setForm({ ...form, related })}>
          They maintain the data set, or are tied to its author or an auditor
        </Check>
      )}
      <p>
        <Button type="submit" look="primary" disabled={make.isPending}>
          Make the link
        </Button>
      </p>
      <Problem error={make.error} />
      {make.data && (
        <div className="notice" data-tone="valid" role="status">
          <strong>Send this to {make.data.name} alone. It is shown only now.</strong>
          <code>{make.data.url}</code>
          <CopyButton text={make.data.url}>Copy the link</CopyButton>
        </div>
      )}
    </Form>
  );
}

function LinkList(): ReactNode {
  const revoke = useAction((id: string) => remove(`/links/${id}`), "/links");
  return (
    <Loaded query={useApi<Link[]>("/links")}>
      {(links) =>
        links.length === 0 ? (
          <Empty title="Nobody has a link yet" />
        ) : (
          <section className="card stack tight">
            <h2>Working links</h2>
            <Problem error={revoke.error} />
            <ul className="list">
              {links.map(({ id, name, role, related, created }) => (
                <li key={id}>
                  <p className="row">
                    <bdi>{name}</bdi>
                    <Badge tone="accent">{related ? `${role}, related` : role}</Badge>
                    <span className="muted small">
                      <code>{id}</code> · made {created.slice(0, 10)}
                    </span>
                  </p>
                  <Button aria-label={`Revoke the ${role}'s link of ${name}`} onClick={() => revoke.mutate(id)}>
                    Revoke
                  </Button>
                </li>
              ))}
            </ul>
          </section>
        )
      }
    </Loaded>
  );
}

export function LinksPage(): ReactNode {
  const status = useOverview().data?.status;
  return (
    <Page title="Links" lead="Each link is for one person in one role, and gives only what that role may see.">
      <LinkForm rounds={status?.rounds ?? []} />
      {status && <LinkList />}
    </Page>
  );
}
