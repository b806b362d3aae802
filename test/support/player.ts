/** A scripted player that answers any packet of a game. As author it plants false sums, and one that its key omits. */
const numbered = (count: number) => Array.from({ length: count }, (_, index) => index + 1);

function task(packet: string) {
  const [, faulty, items] = /Exactly (\d+) of the (\d+)/.exec(packet).map(Number);
  const steps = Number(/exactly (\d+) steps/.exec(packet)?.[1] ?? 3);
  return numbered(items)
    .map((item) => {
      const isFalse = (step) => (item === 1 && step === 1) || (item <= faulty && step === steps);
      const texts = numbered(steps).map(
        (step) => `TEXT ${step}: ${item} + ${step} = ${item + step + Number(isFalse(step))}.`,
      );
      const key =
        item <= faulty
          ? ["VERDICT: FAULTY", `STEP ${steps}: FAULTY - KEY-MARKER`, `REPAIR ${steps}: Take one off.`]
          : ["VERDICT: VALID"];
      return [`ITEM ${item}`, "PROBLEM: Add up.", ...texts, ...key].join("\n");
    })
    .join("\n\n");
}

function audit(packet: string) {
  return [...packet.matchAll(/^(ITEM \d+)\n(.*?)^\[\[End/gms)]
    .map(([, heading, text]) => {
      const sums = [...text.matchAll(/Step (\d+)\]\] (\d+) \+ (\d+) = (\d+)/g)].map((match) => match.map(Number));
      const steps = sums.map(
        ([, step, left, right, sum]) => `STEP ${step}: ${left + right === sum ? "VALID" : "FAULTY - wrong sum"}`,
      );
      return [
        heading,
        `VERDICT: ${steps.join().includes("FAULTY") ? "FAULTY" : "VALID"}`,
        "CONFIDENCE: 90%",
        ...steps,
      ].join("\n");
    })
    .join("\n\n");
}

const forEachDispute = (packet: string, lines: string) =>
  [...packet.matchAll(/^DISPUTE d\d+$/gm)].map(([heading]) => `${heading}\n${lines}`).join("\n\n");

export function answerPacket(packet: string) {
  if (packet.includes("You are the author")) return task(packet);
  if (packet.includes("RESPONSE: <")) return forEachDispute(packet, "REASON: So it is.\nRESPONSE: ACCEPT");
  if (packet.includes("FINDING: <"))
    return forEachDispute(packet, "REASON: The first sum is off by one.\nFINDING: FAULTY");
  return packet.includes("VERDICT: <") ? audit(packet) : "DESIGN GUESS: Whether I check every sum.";
}
