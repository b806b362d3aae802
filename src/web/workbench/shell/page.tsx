import type { ReactNode } from "react";
import { RawTextSwitch } from "../../parts/raw-text.js";
import { Link } from "./router.js";
import { Empty } from "./states.js";

interface PageProps {
  title: string;
  lead?: ReactNode;
  /** The page shows audited text. */
  withText?: boolean;
  children: ReactNode;
}

export function Page({ title, lead, withText, children }: PageProps): ReactNode {
  return (
    <main className="page stack">
      <title>{`${title} · Corrigenda`}</title>
      <div className="page-heading">
        <div className="row apart">
          <h1>{title}</h1>
          {withText && <RawTextSwitch />}
        </div>
        {lead && <p className="muted">{lead}</p>}
      </div>
      {children}
    </main>
  );
}

export function NoStudy({ title }: { title: string }): ReactNode {
  return (
    <Page title={title}>
      <Empty title="There is no study here yet">
        <Link className="button primary" href="/">
          Start one
        </Link>
      </Empty>
    </Page>
  );
}
