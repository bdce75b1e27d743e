import { add, clear, div, LANES, mul, REAL, splat, sub, VECTOR } from '../common/simd';
import { windowAt } from '../common/window';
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

/** The weight of pulse number `pulse` for the pixels whose sums are at `sums`. */
export function apertureWeight(sums: usize, pulse: v128, window: usize): v128 {
  return windowAt(window, mul(sub(pulse, v128.load(sums, APERTURE_MIDDLE)), v128.load(sums, APERTURE_SCALE)));
}

/** Adds the block's sums to the panel's. Summing in two levels keeps the rounding of long apertures small. */
export function endTile(scratch: usize, pixels: i32, sums: usize): void {
  const bytes = usize(pixels) * REAL;
  for (let at: usize = 0; at < bytes; at += VECTOR) {
    v128.store(sums + at, add(v128.load(sums + at), v128.load(scratch + at)));
    v128.store(sums + bytes + at, add(v128.load(sums + bytes + at), v128.load(scratch + at, PLANE)));
  }
}
