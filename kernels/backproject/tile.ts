import { add, clear, div, LANES, less, loadOne, mul, REAL, splat, sub, VECTOR } from '../common/simd';
import { term, windowOf } from '../common/window';
import { PLANE } from './accumulate';

// One thread's working copy of a tile, by offset from its scratch space: the block's sums (two planes), the middle
// of each pixel's aperture, the reciprocal of its half width, and room for the kernel's own use.
const APERTURE_MIDDLE: usize = 2 * PLANE;
const APERTURE_SCALE: usize = 3 * PLANE;
export const SPARE: usize = 4 * PLANE;

function toReals(integers: v128): v128 {
  return DOUBLE ? f64x2.convert_low_i32x4_s(integers) : f32x4.convert_i32x4_s(integers);
}

/** `apertures`, unless 0, holds each pixel's first pulse and then each pixel's count of pulses, as int32. */
export function beginTile(scratch: usize, pixels: i32, apertures: usize): void {
  clear(scratch, usize(pixels) * REAL);
  clear(scratch + PLANE, usize(pixels) * REAL);
  if (apertures == 0) return;
  for (let pixel: usize = 0; pixel < usize(pixels); pixel += LANES) {
    const first = toReals(v128.load(apertures + 4 * pixel));
    const half = mul(toReals(v128.load(apertures + 4 * (usize(pixels) + pixel))), splat(0.5));
    v128.store(scratch + pixel * REAL, add(first, sub(half, splat(0.5))), APERTURE_MIDDLE);
    // An empty aperture makes this infinite, which puts every pulse outside the window.
    v128.store(scratch + pixel * REAL, div(splat(1), half), APERTURE_SCALE);
  }
}

/**
 * Lists at `weights` what pulse `pulseNumber` weighs for `count` vectors of pixels, whose sums lie `stride` apart from
 * `sums` on.
 */
export function apertureWeights(
  sums: usize,
  stride: usize,
  count: i32,
  pulseNumber: i32,
  window: usize,
  weights: usize,
): void {
  const pulse = splat(f64(pulseNumber)),
    one = loadOne();
  const t0 = term(window, 0),
    t1 = term(window, 1),
    t2 = term(window, 2),
    t3 = term(window, 3);
  const t4 = term(window, 4),
    t5 = term(window, 5),
    t6 = term(window, 6),
    t7 = term(window, 7);
  for (let from = sums, to = weights; to < weights + usize(count) * VECTOR; from += stride, to += VECTOR) {
    const u = mul(sub(pulse, v128.load(from, APERTURE_MIDDLE)), v128.load(from, APERTURE_SCALE));
    v128.store(to, v128.and(windowOf(t0, t1, t2, t3, t4, t5, t6, t7, u), less(mul(u, u), one)));
  }
}

/** Adds the block's sums to the panel's. Summing in two levels keeps the rounding of long apertures small. */
export function endTile(scratch: usize, pixels: i32, sums: usize): void {
  const bytes = usize(pixels) * REAL;
  for (let at: usize = 0; at < bytes; at += VECTOR) {
    v128.store(sums + at, add(v128.load(sums + at), v128.load(scratch + at)));
    v128.store(sums + bytes + at, add(v128.load(sums + bytes + at), v128.load(scratch + at, PLANE)));
  }
}
