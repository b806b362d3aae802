/** Maps between sets of one, two or three elements. With unequal sizes, injective and surjective come apart. */
import type { Fact } from "../argument.js";
import type { Draft, Family } from "../draft.js";
import { type Move, playMoves, prove } from "../moves.js";
import { range } from "../numbers.js";
import { clause, definition, type Statement } from "../statement.js";

interface FiniteMap {
  images: number[];
  targetSize: number;
}

/** Every way to give `size` elements an image among `targetSize`. */
function imageLists(size: number, targetSize: number): number[][] {
  if (size === 0) return [[]];
  return imageLists(size - 1, targetSize).flatMap((list) => range(0, targetSize - 1).map((image) => [...list, image]));
}

const SIZES = range(1, 3);
const MAPS: FiniteMap[] = SIZES.flatMap((targetSize) =>
  SIZES.flatMap((size) => imageLists(size, targetSize)).map((images) => ({ targetSize, images })),
);
const EVERY_MAP = range(0, MAPS.length - 1);
const INDEXES = new Map(MAPS.map(({ targetSize, images }, index) => [`${targetSize}:${images}`, index]));

/** By the outer map, then the inner one; NaN where they do not fit together. */
const COMPOSITES = MAPS.flatMap((outer) =>
  MAPS.map((inner) => {
    const key = `${outer.targetSize}:${inner.images.map((image) => outer.images[image])}`;
    return inner.targetSize === outer.images.length ? (INDEXES.get(key) as number) : Number.NaN;
  }),
);
const compose = (outer: number, inner: number): number => COMPOSITES[outer * MAPS.length + inner] as number;

type Property = "injective" | "surjective";
const dual = (property: Property): Property => (property === "injective" ? "surjective" : "injective");
const HOLDS: Record<Property, boolean[]> = {
  injective: MAPS.map(({ images }) => new Set(images).size === images.length),
  surjective: MAPS.map(({ images, targetSize }) => new Set(images).size === targetSize),
};

const has = (map: number, property: Property): boolean => !Number.isNaN(map) && (HOLDS[property][map] as boolean);

/** The map `f` is known to have `property`. */
interface State {
  f: string;
  property: Property;
  fact: Fact;
}

const is = (f: string, property: Property): Statement =>
  clause(`${f} is ${property}`, [f], (map) => has(map, property));

/** A composite passes injectivity to its inner map and surjectivity to its outer one: `heir` takes that place. */
const inOrder = <T>(property: Property, heir: T, other: T): [T, T] =>
  property === "injective" ? [other, heir] : [heir, other];
const composite = (f: string, [outer, inner]: [string, string]): Statement =>
  definition(`${f} = ${outer} ∘ ${inner}`, f, [outer, inner], compose);

function moves(alphabet: string): Move<State>[] {
  /** Concludes that `h` has the property, which needs `g` to have `needed`; an earlier step may or may not show that. */
  const lean = (
    draft: Draft,
    { property, fact }: State,
    g: string,
    h: string,
    needed: Property,
    equation: Statement,
  ): State => {
    const u = draft.letter(alphabet);
    const hinge = draft.hinge();
    const [shown, heir, other] = hinge.choose({
      sound: [needed, g, u],
      flawed: [dual(needed), g, u],
      decoy: [needed, u, g],
    } as const);
    const pair = inOrder(shown, heir, other);
    const hypothesis = draft.given(
      clause(`${pair.join(" ∘ ")} is ${shown}`, pair, (outer, inner) => has(compose(outer, inner), shown)),
    );
    const from = [fact, draft.step({ from: [hypothesis], claim: is(heir, shown) }), draft.given(equation)];
    const note = `It would follow if ${g} were ${needed}, but all that has been shown is that ${heir} is ${shown}.`;
    const next = hinge.step(
      { from, claim: is(h, property) },
      { kind: "Missing condition", note, repair: { needs: is(g, needed) } },
    );
    return { f: h, property, fact: next };
  };
  return [
    {
      steps: 1,
      play(draft, { f, property, fact }) {
        const [g, h] = draft.random.shuffle([draft.letter(alphabet), draft.letter(alphabet)]) as [string, string];
        const from = [fact, draft.given(composite(f, inOrder(property, h, g)))];
        const [heir, next] = draft.slip(h, [g], (each) => ({ from, claim: is(each, property) }));
        return { f: heir, property, fact: next };
      },
    },
    {
      steps: 2,
      play(draft, state) {
        const [g, h] = [draft.letter(alphabet), draft.letter(alphabet)];
        return lean(
          draft,
          state,
          g,
          h,
          state.property,
          composite(h, draft.random.chance(1, 2) ? [g, state.f] : [state.f, g]),
        );
      },
    },
    {
      steps: 2,
      play(draft, state) {
        const [g, h] = [draft.letter(alphabet), draft.letter(alphabet)];
        return lean(draft, state, g, h, dual(state.property), composite(state.f, inOrder(state.property, g, h)));
      },
    },
  ];
}

/** If the image merely had to lie in the domain, a composite of surjections would not need to be surjective. */
const CONVENTION = "In each composite, the codomain of the inner map is the domain of the outer one.";

export const functions: Family = {
  chains: true,
  isLiteral: true,
  values: () => EVERY_MAP,
  write(draft) {
    const alphabet = draft.random.pick([
      "fghkpqrstuvwabcdjmxyzFGKPQRSTUVW",
      "pqrstuvwfghkabcdjmxyzFGKPQRSTUVW",
      "FGKPQRSTUVWfghkpqrstuvwabcdjmxyz",
    ]);
    const f = draft.letter(alphabet);
    const property = draft.random.pick<Property>(["injective", "surjective"]);
    const last = playMoves(draft, { f, property, fact: draft.given(is(f, property)) }, moves(alphabet));
    return prove(draft, "maps between nonempty sets", last, CONVENTION);
  },
};
