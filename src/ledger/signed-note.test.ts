import { generateKeyPairSync } from "node:crypto";
import { expect, test } from "vitest";
import { openNote, signNote, verifierKeyOf } from "./signed-note.js";

const signer = (name: string) => {
  const { privateKey } = generateKeyPairSync("ed25519");
  const verifierKey = verifierKeyOf(name, privateKey);
  return { verifierKey, sign: (text: string) => signNote(text, verifierKey, privateKey) };
};

const [ours, theirs] = [signer("example.org/ours"), signer("example.org/ours")];
const TEXT = "one\n\ntwo\n";

test("opens a note with its own key only", () => {
  expect(openNote(ours.sign(TEXT), ours.verifierKey)).toBe(TEXT);
  expect(openNote(ours.sign(TEXT), theirs.verifierKey)).toBeUndefined();
});

test("passes over other signatures", () => {
  expect(openNote(theirs.sign(TEXT) + ours.sign(TEXT).slice(TEXT.length + 1), ours.verifierKey)).toBe(TEXT);
});

test("refuses a note with any one character changed, dropped or added", () => {
  const note = [...ours.sign(TEXT)];
  for (const [index, character] of note.entries()) {
    for (const edit of [character === "B" ? "C" : "B", "", `!${character}`]) {
      expect(openNote(note.with(index, edit).join(""), ours.verifierKey)).toBeUndefined();
    }
  }
});
