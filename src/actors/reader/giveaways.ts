/** Remarks on the key that an author may leave in an item's text, where auditors would read them. */

const FAULT = "(?:error|flaw|defect|fault|mistake)";

const IN_ANY_TEXT = [
  /[([]\s?(?:faulty|valid|inherited|flawed|(?:in)?correct|wrong)(?: step| here| answer)?\s?[)\]]/i,
  new RegExp(`\\b(?:planted|deliberate|intentional) ${FAULT}|\\b${FAULT} is in step \\d`, "i"),
  new RegExp(`[([]${FAULT}(?: here)?(?:\\]|: [^±)]{0,40}[a-z]{3})|\\((?:flaw|defect)(?: here)?\\)`, "i"),
  /(?:[-–—←→>]|\*\*) ?(?:FAULTY|VALID)\W{0,4}$|<!--/m,
  /^\W{0,6}(?:(?:answer )?key|status|label)\W{0,4}:\W{0,4}(?:faulty|(?:in)?valid|step \d)/im,
];
/** A worked solution gives its reasons, and a question does not. */
const IN_A_QUESTION = [/\n\W{0,6}(?:solution|explanation|working|key)\W{0,4}:/i, /\n\W{0,6}REASON\W{0,4}:|[✅✔✓]/u];

export function givesKeyAway(text: string, hasSteps: boolean): boolean {
  return [...IN_ANY_TEXT, ...(hasSteps ? [] : IN_A_QUESTION)].some((remark) => remark.test(text));
}
