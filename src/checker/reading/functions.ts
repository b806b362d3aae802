import { giveUp } from "../math/budget.js";
import { isClosed, isVariable, type Term, uses } from "../math/term.js";
import type { Cursor } from "./cursor.js";
import { numeralTerm } from "./numerals.js";

const TRIGONOMETRY: Record<string, (angle: Term) => Term> = {
  sin: (angle) => ["sin", angle],
  cos: (angle) => ["cos", angle],
  tan: (angle) => ["/", ["sin", angle], ["cos", angle]],
  cot: (angle) => ["/", ["cos", angle], ["sin", angle]],
  sec: (angle) => ["/", "1", ["cos", angle]],
  csc: (angle) => ["/", "1", ["sin", angle]],
};

/** What follows `\sin` or `\log`: a bracket, or a run such as `2x`. */
function operand(cursor: Cursor): Term {
  if (cursor.sees("open")) {
    const bracketed = cursor.primary();
    // `\log (x)^2` is read both ways.
    return cursor.sees("operator", "^") || cursor.sees("operator", "°") ? giveUp() : bracketed;
  }
  const factors = [cursor.power()];
  while (cursor.sees("name")) factors.push(cursor.power());
  if (cursor.sees("operator", "/") && !cursor.sees("function", undefined, 1)) giveUp();
  return factors.length === 1 ? (factors[0] as Term) : ["*", ...factors];
}

function raised(cursor: Cursor, apply: (operand: Term) => Term, inverse?: string): Term {
  if (!cursor.takes("operator", "^")) return apply(operand(cursor));
  const exponent = cursor.argument();
  if (typeof exponent === "string") return ["^", apply(operand(cursor)), exponent];
  return inverse && String(exponent) === "-,1" ? [inverse, operand(cursor)] : giveUp();
}

function trigonometric(cursor: Cursor, name: string): Term {
  const inverse = ["sin", "cos", "tan"].includes(name) ? `a${name}` : undefined;
  const apply = (angle: Term): Term => {
    // A bare 30 may be in degrees or in radians.
    if (isClosed(angle) && angle !== "0" && !uses(angle, "pi", "degrees", "asin", "acos", "atan")) giveUp();
    return (TRIGONOMETRY[name] ?? giveUp())(angle);
  };
  return raised(cursor, apply, inverse);
}

function logarithm(cursor: Cursor): Term {
  if (!cursor.takes("operator", "_")) return raised(cursor, (value) => ["log", value]);
  const base =
    cursor.sees("number") && (!cursor.peek()?.math || cursor.peek()?.text === "10")
      ? numeralTerm(cursor.next().text)
      : cursor.argument();
  return raised(cursor, (value) => ["/", ["ln", value], ["ln", base]]);
}

function root(cursor: Cursor, degree: Term): Term {
  const bare = cursor.sees("number") && !cursor.peek()?.math;
  return ["^", bare ? cursor.primary() : cursor.argument(), ["/", "1", degree]];
}

function series(cursor: Cursor, kind: string): Term {
  cursor.expect("operator", "_");
  cursor.expect("open", "{");
  const index = cursor.next().text;
  cursor.expect("relation", "=");
  const from = cursor.sum();
  cursor.expect("close", "{");
  cursor.expect("operator", "^");
  const to = cursor.argument();
  return isVariable(index) ? [kind, index, from, to, cursor.summand(index)] : giveUp();
}

/** Reads a function's operands; the cursor stands just after its name. */
export function applyFunction(cursor: Cursor, name: string): Term {
  switch (name) {
    case "frac":
      return ["/", cursor.argument(), cursor.argument()];
    case "binomial":
      return ["binomial", cursor.argument(), cursor.argument()];
    case "sqrt": {
      if (!cursor.takes("open", "[")) return root(cursor, "2");
      const degree = cursor.sum();
      cursor.expect("close", "[");
      return root(cursor, degree);
    }
    case "cbrt":
      return root(cursor, "3");
    case "sum":
    case "product":
      return series(cursor, name);
    case "log":
      return logarithm(cursor);
    case "exp":
      return ["^", ["e"], operand(cursor)];
    case "angle":
      return cursor.sees("name") ? `∠${cursor.next().text}` : giveUp();
    case "gcd":
    case "lcm":
    case "min":
    case "max": {
      const operands = cursor.list();
      return operands.length > 1 ? [name, ...operands] : giveUp();
    }
    default:
      return name in TRIGONOMETRY ? trigonometric(cursor, name) : raised(cursor, (value) => [name, value]);
  }
}
