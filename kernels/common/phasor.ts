import { add, madd, mul, nmadd, splat, sub } from './simd';

// Sine and cosine of an angle in turns. Taking off the nearest half turn leaves at most pi / 2, where Taylor's
// series reaches the rounding error of either type in a few terms. The compiler shares the reduction.

/** Adding this rounds to an integer, whose parity is then the lowest bit. */
const ROUNDER: f64 = DOUBLE ? 6755399441055744.0 : 12582912.0;

function roundedHalfTurns(turns: v128): v128 {
  return add(add(turns, turns), splat(ROUNDER));
}

function reducedRadians(turns: v128): v128 {
  const halfTurns = sub(roundedHalfTurns(turns), splat(ROUNDER));
  return mul(nmadd(halfTurns, splat(0.5), turns), splat(6.283185307179586));
}

function restoreSign(value: v128, turns: v128): v128 {
  const halfTurns = roundedHalfTurns(turns);
  return v128.xor(value, DOUBLE ? i64x2.shl(halfTurns, 63) : i32x4.shl(halfTurns, 31));
}

export function sinTurns(turns: v128): v128 {
  const x = reducedRadians(turns);
  const xx = mul(x, x);
  let sum = splat(1.0 / 6227020800.0);
  if (DOUBLE) {
    let tail = madd(splat(-1.0 / 121645100408832000.0), xx, splat(1.0 / 355687428096000.0));
    tail = madd(tail, xx, splat(-1.0 / 1307674368000.0));
    sum = madd(tail, xx, sum);
  }
  sum = madd(sum, xx, splat(-1.0 / 39916800.0));
  sum = madd(sum, xx, splat(1.0 / 362880.0));
  sum = madd(sum, xx, splat(-1.0 / 5040.0));
  sum = madd(sum, xx, splat(1.0 / 120.0));
  sum = madd(sum, xx, splat(-1.0 / 6.0));
  return restoreSign(madd(mul(sum, xx), x, x), turns);
}

export function cosTurns(turns: v128): v128 {
  const x = reducedRadians(turns);
  const xx = mul(x, x);
  let sum = splat(1.0 / 479001600.0);
  if (DOUBLE) {
    let tail = madd(splat(-1.0 / 6402373705728000.0), xx, splat(1.0 / 20922789888000.0));
    tail = madd(tail, xx, splat(-1.0 / 87178291200.0));
    sum = madd(tail, xx, sum);
  }
  sum = madd(sum, xx, splat(-1.0 / 3628800.0));
  sum = madd(sum, xx, splat(1.0 / 40320.0));
  sum = madd(sum, xx, splat(-1.0 / 720.0));
  sum = madd(sum, xx, splat(1.0 / 24.0));
  sum = madd(sum, xx, splat(-0.5));
  return restoreSign(madd(sum, xx, splat(1.0)), turns);
}
