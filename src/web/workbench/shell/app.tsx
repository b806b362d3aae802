import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Session } from "../../../server/app.js";
import { DisputesPage } from "../disputes/disputes-page.js";
import { Outbox } from "../disputes/outbox-view.js";
import icon from "../icon.svg";
import { LinksPage } from "../links/links-page.js";
import { OverviewPage } from "../overview/overview-page.js";
import { RevealPage } from "../overview/reveal-page.js";
import { GamePage } from "../relay/game-page.js";
import { RelayPage } from "../relay/relay-page.js";
import { ReportPage } from "../report/report-page.js";
import { SheetPage } from "../sheet/sheet-page.js";
import { get } from "./api.js";
import { CrashGuard } from "./crash-guard.js";
import { Page } from "./page.js";
import { Link, useAddress } from "./router.js";
import { SessionContext } from "./session.js";
import { Empty, Loaded } from "./states.js";
import { keepToken } from "./token.js";

interface Section {
  path: string;
  /** A section without one is reached from others. */
  label?: string;
  isFor: (session: Session) => boolean;
  page: ReactNode;
}

const roles =
  (...allowed: Session["role"][]): Section["isFor"] =>
  ({ role }) =>
    allowed.includes(role);

/** An audit is labelled a person's or a chat's by its actor, so each gets only the page that fits the label. */
const fillsSheets: Section["isFor"] = ({ role, channel }) => role === "auditor" && channel === "human";
const carriesPackets: Section["isFor"] = (session) =>
  session.role !== "adjudicator" && session.channel !== "source" && !fillsSheets(session);

/** A role's first section is its home. */
const SECTIONS: Section[] = [
  { path: "overview", label: "Overview", isFor: roles("facilitator"), page: <OverviewPage /> },
  {
    path: "disputes",
    label: "Disputes",
    isFor: roles("facilitator", "adjudicator", "author"),
    page: <DisputesPage key="disputes" />,
  },
  {
    path: "spot-checks",
    label: "Spot checks",
    isFor: roles("facilitator", "adjudicator"),
    page: <DisputesPage key="spot-checks" spotChecks />,
  },
  { path: "audit", label: "Audit", isFor: fillsSheets, page: <SheetPage /> },
  { path: "relay", label: "Relay", isFor: carriesPackets, page: <RelayPage /> },
  { path: "game", label: "Game", isFor: roles("facilitator"), page: <GamePage /> },
  { path: "report", label: "Report", isFor: roles("facilitator"), page: <ReportPage /> },
  { path: "reveal", isFor: roles("facilitator"), page: <RevealPage /> },
  { path: "links", label: "Links", isFor: roles("facilitator"), page: <LinksPage /> },
];

function Masthead({ children }: { children?: ReactNode }): ReactNode {
  return (
    <header className="masthead screen-only">
      <Link href="/" className="brand">
        <img src={icon} alt="" width="22" height="22" />
        Corrigenda
      </Link>
      {children}
    </header>
  );
}

function Workbench({ session }: { session: Session }): ReactNode {
  const [, path] = useAddress().pathname.split("/");
  const sections = SECTIONS.filter(({ isFor }) => isFor(session));
  const current = path ? sections.find((section) => section.path === path) : sections[0];
  return (
    <SessionContext value={session}>
      <Masthead>
        <nav aria-label="Sections">
          {sections
            .filter(({ label }) => label)
            .map((section) => (
              <Link key={section.path} href={`/${section.path}`} aria-current={section === current && "page"}>
                {section.label}
              </Link>
            ))}
        </nav>
        <p className="visitor small muted">
          {session.name && <bdi>{session.name} · </bdi>}
          {session.role}
        </p>
      </Masthead>
      <CrashGuard key={path}>
        {current?.page ?? (
          <Page title="Not found">
            <Empty title="Your link has no such page">
              <Link href="/">Go to the start</Link>
            </Empty>
          </Page>
        )}
      </CrashGuard>
      <Outbox />
    </SessionContext>
  );
}

async function openSession(): Promise<Session> {
  const session = await get<Session>("/session");
  if (session.token) keepToken(session.token);
  return session;
}

export function App(): ReactNode {
  const session = useQuery({ queryKey: ["/session"], queryFn: openSession });
  if (session.data) return <Workbench session={session.data} />;
  return (
    <>
      <Masthead />
      <Page title="Workbench">
        <Loaded query={session}>{() => null}</Loaded>
      </Page>
    </>
  );
}
