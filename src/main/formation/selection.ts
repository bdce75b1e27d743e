import { UserError } from '../../shared/errors.ts';
import type { Vec3 } from '../../shared/geometry/vec3.ts';
import type { FormSettings } from '../../shared/jobs/form.ts';
import type { Span } from '../../shared/samples.ts';
import type { PhaseHistory } from '../formats/collect.ts';

/** The part of a phase history that goes into an image. */
export interface Selection {
  history: PhaseHistory;
  /** Indices into `history.vectors`. */
  pulses: Span;
  /** The middle part of each vector's band that is kept, up to 1. */
  bandFraction: number;
  /** Likewise of each pixel's dwell, where the history has one. */
  dwellFraction: number;
}

/** The first index whose value is `bound` or more, in ascending `values`. */
export function lowerBound(values: ArrayLike<number>, bound: number): number {
  let [low, high] = [0, values.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (values[middle] < bound) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The usable vectors among the file's rows `from` up to, and not including, `to`. */
export function selectPulses(history: PhaseHistory, range: FormSettings['pulses']): Selection {
  const { row, count } = history.vectors;
  const start = lowerBound(row, range?.from ?? 0);
  const end = lowerBound(row, range?.to ?? Infinity);
  if (end <= start) {
    throw new UserError(`--pulses selects no usable vector. They run from ${row[0]} to ${row[count - 1]}.`);
  }
  return { history, pulses: { start, count: end - start }, bandFraction: 1, dwellFraction: 1 };
}

/** Keeps the middle `fraction` of every pixel's aperture. */
export function narrowAperture(selection: Selection, fraction: number): Selection {
  if (selection.history.dwell) return { ...selection, dwellFraction: fraction };
  const { start, count } = selection.pulses;
  const kept = Math.max(1, Math.round(count * fraction));
  return { ...selection, pulses: { start: start + Math.floor((count - kept) / 2), count: kept } };
}

/** The selected vectors' reference times. */
export function selectedTimesS({ history, pulses }: Selection): Float64Array | undefined {
  return history.vectors.timeS?.subarray(pulses.start, pulses.start + pulses.count);
}

/** The vectors that image a point, as indices into `history.vectors`. */
export function apertureAt(selection: Selection, pointM: Vec3): Span {
  const { dwell } = selection.history;
  const timesS = selectedTimesS(selection);
  if (!dwell || !timesS) return selection.pulses;
  const [x, y] = dwell.toAreaM(pointM);
  const halfS = (dwell.lengthS(x, y) * selection.dwellFraction) / 2;
  const first = lowerBound(timesS, dwell.centreS(x, y) - halfS);
  const end = lowerBound(timesS, dwell.centreS(x, y) + halfS);
  return { start: selection.pulses.start + first, count: Math.max(0, end - first) };
}

/** The edges of the band that is kept of vector `index`. */
export function bandHz({ history, bandFraction }: Selection, index: number): [number, number] {
  const [low, high] = [history.vectors.fx1Hz[index], history.vectors.fx2Hz[index]];
  const trimHz = ((high - low) * (1 - bandFraction)) / 2;
  return [low + trimHz, high - trimHz];
}
