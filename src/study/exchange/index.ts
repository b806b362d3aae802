/** Packets out and replies in, inside a transaction: the same for relays, API models, the game and the workbench. */
export { composePacket } from "./compose.js";
export { fileReply } from "./file.js";
export { issuePacket, lastPacket, packetAt } from "./issue.js";
export { dueTask, owedAsks, roleIn } from "./owed.js";
export { readReply } from "./read.js";
export type { Ask, Packet, Reading, ReadPart, Reply, Role } from "./types.js";
