import manifest from "../../package.json" with { type: "json" };
import { CorrigendaError } from "../protocol/errors.js";

/** npm installs the package on an older Node with only a warning, and a command would then fail halfway. */
export function refuseOldNode(): void {
  const oldest = Number(manifest.engines.node.replace(">=", ""));
  if (Number.parseInt(process.versions.node, 10) >= oldest) return;
  const message = `Corrigenda needs Node ${oldest} or later, and this is Node ${process.versions.node}.`;
  throw new CorrigendaError("OLD_NODE", message, "Install a newer one from https://nodejs.org.");
}
