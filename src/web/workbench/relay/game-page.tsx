import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import type { PlayOptions } from "../../../study/play/play.js";
import type { Move } from "../../../study/workbench/game.js";
import type { GameState } from "../../../study/workbench/game-state.js";
import { JobCard } from "../overview/job-card.js";
import { useOverview } from "../overview/use-overview.js";
import { send, useAction, useApi } from "../shell/api.js";
import { asSpec, Button, Form, TextField } from "../shell/controls.js";
import { Page } from "../shell/page.js";
import { Link } from "../shell/router.js";
import { Empty, Loaded, Loading, Problem } from "../shell/states.js";
import { Exchange, Filed } from "./exchange.js";

function Seating({ onSeat, isBusy }: { onSeat: (seating: PlayOptions) => void; isBusy: boolean }): ReactNode {
  const [names, setNames] = useState({ first: "", second: "", judge: "" });
  const specs = (...typed: string[]): string[] =>
    typed
      .filter((name) => name.trim())
      .map((name) => (/^(generator|checker)$/.test(name) ? name : asSpec(name, "relay")));
  return (
    <Form
      className="card stack"
      onSubmit={() => onSeat({ players: specs(names.first, names.second), adjudicators: specs(names.judge) })}
    >
      <h2>Who plays?</h2>
      <div className="fields">
        <TextField
          label="First player"
          placeholder="As in gpt-5"
          required
          value={names.first}
          onChange={(first) => setNames({ ...names, first })}
        />
        <TextField
          label="Second player"
          placeholder="As in claude"
          required
          value={names.second}
          onChange={(second) => setNames({ ...names, second })}
        />
        <TextField
          label="Adjudicator (optional)"
          value={names.judge}
          onChange={(judge) => setNames({ ...names, judge })}
        />
      </div>
      <p className="muted small">
        A bare name is a chat that you paste for. Also: human:NAME, generator, or a model by API, such as openai:MODEL.
        With no adjudicator, people rule on the Disputes page.
      </p>
      <p>
        <Button type="submit" look="primary" disabled={isBusy}>
          Start the game
        </Button>
      </p>
    </Form>
  );
}

function Halt({ move, onResume }: { move?: Move; onResume: () => void }): ReactNode {
  if (move?.finished) {
    return (
      <Empty title="Every round is played">
        <Link className="button primary" href="/">
          See what is next
        </Link>
      </Empty>
    );
  }
  return (
    <>
      {move?.unfinished.map((why) => (
        <Problem key={why.message} error={why} />
      ))}
      <Empty title="The game is paused">
        <p>
          Going on makes any calls to models that are owed. The <Link href="/">overview</Link> shows what it waits for.
        </p>
        <Button look="primary" onClick={onResume}>
          Play on
        </Button>
      </Empty>
    </>
  );
}

function Game({ game }: { game: GameState }): ReactNode {
  const [move, setMove] = useState<Move>();
  const [maxCost, setMaxCost] = useState("");
  const { job, status } = useOverview().data ?? {};
  const play = useAction(async (options: PlayOptions) => {
    setMove(await send<Move>("/game", { ...options, maxCost: maxCost ? Number(maxCost) : undefined }));
  }, "/game");
  const isSeated = game.players.length >= 2;
  // The game follows what players file through their own links. A visit alone never spends money.
  const catchUp = useEffectEvent((entries: number) => {
    if (isSeated && !game.callsModels && !play.isPending && entries > (move?.entries ?? 0)) play.mutate({});
  });
  const entries = status?.study.entries ?? 0;
  useEffect(() => catchUp(entries), [entries]);
  const awaiting = move?.awaiting;
  return (
    <>
      {job && game.callsModels && <JobCard job={job} />}
      {move?.understood && <Filed reading={move.understood} />}
      <Problem error={play.variables?.text === undefined ? play.error : null} />
      {awaiting && (
        <Exchange
          key={`${awaiting.round} ${awaiting.actor} ${awaiting.purpose}`}
          packet={awaiting}
          read={(text) => send("/game/reading", { text })}
          file={play.mutateAsync}
        />
      )}
      {awaiting?.canSkip && (
        <p>
          <Button disabled={play.isPending} onClick={() => play.mutate({ skip: true })}>
            Go on without this reply
          </Button>
        </p>
      )}
      {!isSeated && !move && <Seating onSeat={play.mutate} isBusy={play.isPending} />}
      {(isSeated || move) &&
        !awaiting &&
        (play.isPending || (play.isIdle && !game.callsModels) ? (
          <Loading what="Playing" />
        ) : (
          <Halt move={move} onResume={() => play.mutate({})} />
        ))}
      {(game.callsModels || !isSeated) && !move?.finished && (
        <details className="small">
          <summary>Cap what models by API may cost</summary>
          <TextField
            label="Dollars at most, for the whole study"
            flag="--max-cost"
            type="number"
            min="0"
            step="any"
            value={maxCost}
            onChange={setMaxCost}
          />
        </details>
      )}
    </>
  );
}

export function GamePage(): ReactNode {
  const game = useApi<GameState>("/game", { gcTime: 0 });
  const { players = [], sealed, scheduled } = game.data ?? {};
  const lead =
    players.length > 0
      ? `${players.join(" and ")} · ${sealed} of ${scheduled} rounds sealed`
      : "Two players take turns: one writes items and seals their key, and the other audits them blind.";
  return (
    <Page title="Game" lead={lead}>
      <Loaded query={game}>{(seated) => <Game game={seated} />}</Loaded>
    </Page>
  );
}
