import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { networkInterfaces } from "node:os";
import { CorrigendaError } from "../protocol/errors.js";
import { DEFAULT_PORT } from "../study/workbench/address.js";

/** With no port, the usual one, so that links outlive a restart, or else any that is free. */
export async function listen(host: string, port: number | undefined): Promise<Server> {
  const server = createServer();
  try {
    await once(server.listen(port ?? DEFAULT_PORT, host), "listening");
    return server;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "EADDRINUSE" && port === undefined) return listen(host, 0);
    const cause = code === "EADDRINUSE" ? "another program uses that port" : code;
    const message = `The workbench cannot listen on ${host}, port ${port ?? DEFAULT_PORT}: ${cause}.`;
    throw new CorrigendaError("CANNOT_LISTEN", message, "Give another --port, or a --host that is this machine's.");
  }
}

/** A server on every interface is named by the first address that another machine can reach. */
export function originFor(server: Server, host: string): string {
  const { address, port } = server.address() as AddressInfo;
  const outer = Object.values(networkInterfaces())
    .flat()
    .find((face) => face?.family === "IPv4" && !face.internal);
  const name = address === "0.0.0.0" || address === "::" ? (outer?.address ?? "127.0.0.1") : host;
  return new URL(`http://${isIPv6(name) ? `[${name}]` : name}:${port}`).origin;
}
