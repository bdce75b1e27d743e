import type { Vectors } from '../collect.ts';
import { lastHz } from './band.ts';
import type { Rows } from './rows.ts';
import { rangeM, type Segment } from './segment.ts';

/** A relative difference between `r0` and the norm of the position that float32 storage explains. */
const R0_ROUNDING = 2 ** -22;

export function vectorsOf({ segments, pulses, usable }: Rows): Vectors {
  const each = (value: (segment: Segment, pulse: number) => number): Float64Array =>
    new Float64Array(usable.length).map((_, i) => value(segments[usable[i]], pulses[usable[i]]));
  const positionsM = new Float64Array(3 * usable.length);
  usable.forEach((row, i) => {
    const { xM, yM, zM } = segments[row];
    positionsM.set([xM[pulses[row]], yM[pulses[row]], zM[pulses[row]]], 3 * i);
  });
  // Where r0 is only the norm, rounded, the norm itself cancels the positions' rounding and focuses better.
  const normsM = each(rangeM);
  const r0M = each((segment, pulse) => segment.r0M[pulse]);
  const rounded = normsM.every((normM, i) => Math.abs(r0M[i] - normM) <= R0_ROUNDING * normM);
  return {
    count: usable.length,
    row: usable,
    txM: positionsM,
    rcvM: positionsM,
    referencePathM: (rounded ? normsM : r0M).map((oneWayM) => 2 * oneWayM),
    sc0: each(({ band }) => band.firstHz),
    scss: each(({ band }) => band.stepHz),
    fx1Hz: each(({ band }) => band.firstHz),
    fx2Hz: each(({ band }) => lastHz(band)),
    toa1S: each(({ band }) => -1 / (2 * band.stepHz)),
    toa2S: each(({ band }) => 1 / (2 * band.stepHz)),
    ampSF: each(() => 1),
  };
}
