/** Draws uniformly from `least` up to `most`, by default from 0 up to 1. */
export type Random = (least?: number, most?: number) => number;

/** A repeatable stream: a Weyl sequence through the MurmurHash3 finaliser. */
export function seededRandom(seed: number): Random {
  // An array keeps the state unboxed.
  const state = Int32Array.of(seed);
  return (least = 0, most = 1) => {
    state[0] += 0x9e3779b9 | 0;
    let bits = state[0];
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return least + ((most - least) * ((bits ^ (bits >>> 16)) >>> 0)) / 2 ** 32;
  };
}
