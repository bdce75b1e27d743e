import { less, loadOne, madd, mul, VECTOR } from './simd';

/** `terms` holds each of a window's WINDOW_TERMS coefficients in every lane. */
export function term(terms: usize, power: usize): v128 {
  return v128.load(terms + power * VECTOR);
}

/** All ones where `u` is within -1..1. */
export function within(u: v128): v128 {
  return less(mul(u, u), loadOne());
}

/** The window's polynomial at `u`, as two chains of dependent steps, each half as long as Horner's. */
export function windowOf(
  t0: v128,
  t1: v128,
  t2: v128,
  t3: v128,
  t4: v128,
  t5: v128,
  t6: v128,
  t7: v128,
  u: v128,
): v128 {
  const s = mul(u, u),
    ss = mul(s, s);
  const even = madd(madd(madd(t6, ss, t4), ss, t2), ss, t0);
  return madd(madd(madd(madd(t7, ss, t5), ss, t3), ss, t1), s, even);
}

export function windowAt(terms: usize, u: v128): v128 {
  return windowOf(
    term(terms, 0),
    term(terms, 1),
    term(terms, 2),
    term(terms, 3),
    term(terms, 4),
    term(terms, 5),
    term(terms, 6),
    term(terms, 7),
    u,
  );
}
