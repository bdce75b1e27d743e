import type { Transform } from '../backend.ts';
import { radicesOf, twiddlesOf } from '../fft-plan.ts';
import type { Arena } from './arena.ts';

/** Bytes for a point of each lane, as `kernels/fft` holds them. */
export const POINT_BYTES = 32;

/** Where input `index` goes in digit-reversed order. */
function digitReversed(index: number, length: number, radices: readonly number[]): number {
  let slot = 0;
  for (let pass = radices.length - 1, rest = index, span = length; pass >= 0; pass--) {
    span /= radices[pass];
    slot += (rest % radices[pass]) * span;
    rest = Math.floor(rest / radices[pass]);
  }
  return slot;
}

/** Puts a transform's tables in the arena. Returns the arguments of the `transform` kernel from `length` on. */
export function placeTransform(
  arena: Arena,
  { length, direction, firstK, taper, window }: Transform,
): number[] {
  const radices = radicesOf(length);
  // The kernel takes samples in pairs. An odd one out goes to the spare point after the last.
  const slots = Int32Array.from({ length: taper.length + 1 }, (_, i) =>
    i === taper.length
      ? length
      : digitReversed((((direction * (firstK + i)) % length) + length) % length, length, radices),
  );
  return [
    ...[length, radices.length, arena.constant(new Int32Array(radices)), arena.reals(twiddlesOf(length))],
    ...[firstK, taper.length, arena.reals(taper), arena.constant(slots), arena.splats(window)],
  ];
}
