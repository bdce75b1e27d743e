import { add, loadSplat, madd, mul, nmadd, REAL, splat, sub } from './simd';

// Sine and cosine of an angle in turns. Taking off the nearest half turn leaves at most pi / 2, where Taylor's
// series reaches the rounding error of either type in a few terms. The compiler shares the reduction.

// The terms lie in memory because V8 would rebuild a literal at every use. Entry n is the term of x^(n + 2).
// prettier-ignore
const TERMS: usize = DOUBLE
  ? memory.data<f64>([
      -1.0 / 2, -1.0 / 6, 1.0 / 24, 1.0 / 120, -1.0 / 720, -1.0 / 5040, 1.0 / 40320, 1.0 / 362880,
      -1.0 / 3628800, -1.0 / 39916800, 1.0 / 479001600, 1.0 / 6227020800, -1.0 / 87178291200,
      -1.0 / 1307674368000, 1.0 / 20922789888000, 1.0 / 355687428096000, -1.0 / 6402373705728000,
      -1.0 / 121645100408832000,
    ])
  : memory.data<f32>([
      -1.0 / 2, -1.0 / 6, 1.0 / 24, 1.0 / 120, -1.0 / 720, -1.0 / 5040, 1.0 / 40320, 1.0 / 362880,
      -1.0 / 3628800, -1.0 / 39916800, 1.0 / 479001600, 1.0 / 6227020800,
    ]);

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

/** The terms at `first` and every other one after it, as a polynomial in `xx`. */
function series(first: usize, xx: v128): v128 {
  const step = 2 * REAL;
  let sum = loadSplat(first + 5 * step);
  if (DOUBLE) {
    const tail = madd(
      madd(loadSplat(first + 8 * step), xx, loadSplat(first + 7 * step)),
      xx,
      loadSplat(first + 6 * step),
    );
    sum = madd(tail, xx, sum);
  }
  sum = madd(madd(sum, xx, loadSplat(first + 4 * step)), xx, loadSplat(first + 3 * step));
  return madd(
    madd(madd(sum, xx, loadSplat(first + 2 * step)), xx, loadSplat(first + step)),
    xx,
    loadSplat(first),
  );
}

export function sinTurns(turns: v128): v128 {
  const x = reducedRadians(turns),
    xx = mul(x, x);
  return restoreSign(madd(series(TERMS + REAL, xx), mul(xx, x), x), turns);
}

export function cosTurns(turns: v128): v128 {
  const x = reducedRadians(turns),
    xx = mul(x, x);
  return restoreSign(madd(series(TERMS, xx), xx, splat(1)), turns);
}
