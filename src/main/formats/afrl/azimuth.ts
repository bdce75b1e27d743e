import type { Segment } from './segment.ts';

export const TURN_RAD = 2 * Math.PI;

/** A file's usable pulses, counter-clockwise. */
export interface Arc {
  segment: Segment;
  pulses: Uint32Array;
  /** For each of `pulses`. Ascending without a jump at a full turn; the arc's middle is within the first turn. */
  azimuthsRad: Float64Array;
  startRad: number;
  endRad: number;
  /** The mean step between pulses; 0 for a lone one. */
  stepRad: number;
}

const wrapped = (angleRad: number): number => angleRad - TURN_RAD * Math.floor(angleRad / TURN_RAD);

/**
 * The index that follows the largest gap among angles that ascend round a circle. Gaps within 1% of it tie, and
 * the first wins, so that rounding does not choose where an even circle starts.
 */
export function afterLargestGap(anglesRad: Float64Array): number {
  const beforeFirstRad = anglesRad[anglesRad.length - 1] - TURN_RAD;
  const gapsRad = anglesRad.map((angleRad, i) => angleRad - (i === 0 ? beforeFirstRad : anglesRad[i - 1]));
  const largestRad = gapsRad.reduce((a, b) => Math.max(a, b));
  return gapsRad.findIndex((gapRad) => gapRad >= 0.99 * largestRad);
}

function arcOf(segment: Segment): Arc {
  const byPulseRad = segment.xM.map((xM, pulse) => wrapped(Math.atan2(segment.yM[pulse], xM)));
  const sorted = segment.usable.toSorted((a, b) => byPulseRad[a] - byPulseRad[b]);
  const first = afterLargestGap(Float64Array.from(sorted, (pulse) => byPulseRad[pulse]));
  const pulses = sorted.map((_, i) => sorted[(first + i) % sorted.length]);
  const offsetsRad = Float64Array.from(pulses, (pulse) => wrapped(byPulseRad[pulse] - byPulseRad[pulses[0]]));
  const extentRad = offsetsRad[pulses.length - 1];
  const startRad = wrapped(byPulseRad[pulses[0]] + extentRad / 2) - extentRad / 2;
  return {
    segment,
    pulses,
    azimuthsRad: offsetsRad.map((offsetRad) => startRad + offsetRad),
    startRad,
    endRad: startRad + extentRad,
    stepRad: extentRad / Math.max(1, pulses.length - 1),
  };
}

/** The arcs of the files that have usable pulses, counter-clockwise from the x axis. */
export const arcsOf = (segments: Segment[]): Arc[] =>
  segments
    .filter(({ usable }) => usable.length > 0)
    .map(arcOf)
    .sort((a, b) => a.startRad + a.endRad - (b.startRad + b.endRad));

/** Where one arc ends and the next begins. */
export interface Junction {
  before: Arc;
  after: Arc;
  /** Negative where they overlap. */
  gapRad: number;
}

/** The junction before each arc. The first is the one across azimuth 0. */
export const junctionsOf = (arcs: Arc[]): Junction[] =>
  arcs.map((after, i) => {
    const before = arcs[(i + arcs.length - 1) % arcs.length];
    return { before, after, gapRad: after.startRad - before.endRad + (i === 0 ? TURN_RAD : 0) };
  });

export const azimuthText = (angleRad: number): string => ((wrapped(angleRad) * 360) / TURN_RAD).toFixed(2);
