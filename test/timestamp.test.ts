import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { workspace } from "./support/command.js";
import { ledgerLines } from "./support/ledger.js";
import { WORKED_PROBLEMS } from "./support/tasks.js";

const CONFIG = `
[req]
distinguished_name = name
[name]
[root]
basicConstraints = critical, CA:true
keyUsage = critical, keyCertSign
[stamping]
basicConstraints = CA:false
extendedKeyUsage = critical, timeStamping
[tsa]
default_tsa = authority
[authority]
serial = serial.txt
signer_digest = sha256
default_policy = 1.2.3.4
digests = sha256
`;

describe.skipIf(spawnSync("openssl", ["version"]).error)("time stamps from openssl ts", () => {
  const space = workspace({ "task.jsonl": WORKED_PROBLEMS, "openssl.cnf": CONFIG, "serial.txt": "01\n" });
  const openssl = (command: string) =>
    execFileSync("openssl", command.split(" "), { cwd: space.folder, stdio: "pipe" });
  let url: string;

  function makeAuthority(name: string, key: string) {
    const subject = (role: string) => `-newkey ${key} -nodes -config openssl.cnf -subj /CN=Test-${role}`;
    openssl(`req -x509 ${subject("root")} -extensions root -keyout ${name}-root.key -out ${name}-root.pem`);
    openssl(`req ${subject("authority")} -keyout ${name}.key -out ${name}.csr`);
    openssl(
      `x509 -req -in ${name}.csr -CA ${name}-root.pem -CAkey ${name}-root.key -set_serial 2 -extfile openssl.cnf -extensions stamping -out ${name}.pem`,
    );
  }

  const server = createServer(async (request, response) => {
    const name = request.url.slice(1);
    const query = Buffer.concat(await request.toArray());
    if (name === "down") return response.writeHead(503).end();
    if (name === "junk") return response.end("<html>");
    if (name !== "replay") {
      space.write("query.tsq", query);
      openssl(
        `ts -reply -config openssl.cnf -queryfile query.tsq -signer ${name}.pem -inkey ${name}.key -chain ${name}-root.pem -out reply.tsr`,
      );
    }
    response.end(readFileSync(space.path("reply.tsr")));
  });

  beforeAll(async () => {
    makeAuthority("rsa", "rsa:2048");
    makeAuthority("ec", "ec -pkeyopt ec_paramgen_curve:prime256v1");
    await once(server.listen(0, "127.0.0.1"), "listening");
    url = `http://127.0.0.1:${server.address().port}`;
  });
  afterAll(() => server.close());

  async function stamped(study: string, authority: string) {
    await space.ok(["audit", "task.jsonl", "--study", study]);
    return space.ok(["receipt", "--tsa", `${url}/${authority}`, "--study", study]);
  }

  test.each(["rsa", "ec"])(
    "a trusted %s authority raises the level, and openssl accepts the stored token",
    async (name) => {
      const { stdout } = await stamped(name, name);
      const { chronology, entries } = await space.json(["verify", name, "--trust", `${name}-root.pem`]);
      expect(chronology).toMatchObject({ level: "time-stamped", witnessedTo: entries - 1 });
      space.write("receipt.txt", stdout);
      space.write(
        "token.der",
        Buffer.from(JSON.parse(ledgerLines(space.path(name, "ledger.db")).at(-1)).token, "base64"),
      );
      expect(
        String(openssl(`ts -verify -data receipt.txt -token_in -in token.der -CAfile ${name}-root.pem`)),
      ).toContain("OK");
    },
  );

  test.each([
    ["by default", []],
    ["although it bears a trusted root's name", ["--trust", "ec-root.pem"]],
  ])("an untrusted authority counts for nothing %s", async (_name, trust) => {
    await stamped("untrusted", "rsa");
    const { chronology, checks } = await space.json(["verify", "untrusted", ...trust]);
    expect(chronology.level).toBe("self-signed");
    expect(checks.at(-1).text).toContain("not a trusted authority");
  });

  test.each(["down", "junk", "replay"])("an authority that answers with %s gets nothing recorded", async (name) => {
    await stamped("failing", "ec");
    const before = await space.json(["receipt", "--study", "failing"]);
    const { code, stderr } = await space.run(["receipt", "--tsa", `${url}/${name}`, "--study", "failing"]);
    expect([code, stderr]).toEqual([3, expect.stringContaining("TIMESTAMP_FAILED")]);
    expect(await space.json(["receipt", "--study", "failing"])).toEqual(before);
  });
});
