import { highHalves, highLanes, lowHalves, lowLanes, madd, nmadd, sub } from '../common/simd';

/**
 * Room for a real for each pixel of the largest tile. Sums are a plane of real parts, then one of imaginary parts.
 * The extra cache line keeps the planes from being a multiple of 4 KiB apart, which processors mistake for overlap.
 */
export const PLANE: usize = 2048 * (DOUBLE ? 8 : 4) + 64;

/**
 * The innermost step, for one vector of pixels: interpolates the profile `fraction` of the way on from the bins whose
 * addresses are listed at `list`, turns it by the phasor, and adds it to `sums`.
 */
export function accumulate(list: usize, fraction: v128, phasorRe: v128, phasorIm: v128, sums: usize): void {
  let nearRe: v128, nearIm: v128, farRe: v128, farIm: v128;
  const first = load<usize>(list),
    second = load<usize>(list, 4);
  const a = v128.load(first),
    b = v128.load(second);
  if (DOUBLE) {
    const nextA = v128.load(first, 16),
      nextB = v128.load(second, 16);
    nearRe = lowHalves(a, b);
    nearIm = highHalves(a, b);
    farRe = lowHalves(nextA, nextB);
    farIm = highHalves(nextA, nextB);
  } else {
    // One load holds both bins of a pixel, so a 4 x 4 transpose stands in for a gather.
    const c = v128.load(load<usize>(list, 8)),
      d = v128.load(load<usize>(list, 12));
    const nearAB = lowLanes(a, b),
      nearCD = lowLanes(c, d),
      farAB = highLanes(a, b),
      farCD = highLanes(c, d);
    nearRe = lowHalves(nearAB, nearCD);
    nearIm = highHalves(nearAB, nearCD);
    farRe = lowHalves(farAB, farCD);
    farIm = highHalves(farAB, farCD);
  }
  const re = madd(sub(farRe, nearRe), fraction, nearRe),
    im = madd(sub(farIm, nearIm), fraction, nearIm);
  v128.store(sums, nmadd(im, phasorIm, madd(re, phasorRe, v128.load(sums))));
  v128.store(sums, madd(im, phasorRe, madd(re, phasorIm, v128.load(sums, PLANE))), PLANE);
}
