import { add, less, madd, mul, splat, VECTOR } from './simd';

function term(terms: usize, power: usize): v128 {
  return v128.load(terms + power * VECTOR);
}

/** All ones where `u` is within -1..1. */
export function within(u: v128): v128 {
  return less(mul(u, u), splat(1));
}

/** The window at `u`, or 0 outside it. `terms` holds each of its WINDOW_TERMS coefficients in every lane. */
export function windowAt(terms: usize, u: v128): v128 {
  // Estrin's scheme: its chain of dependent steps is half as long as Horner's.
  const s = mul(u, u);
  const ss = mul(s, s);
  const low = madd(madd(term(terms, 3), s, term(terms, 2)), ss, madd(term(terms, 1), s, term(terms, 0)));
  const high = madd(madd(term(terms, 7), s, term(terms, 6)), ss, madd(term(terms, 5), s, term(terms, 4)));
  return v128.and(add(mul(high, mul(ss, ss)), low), within(u));
}
