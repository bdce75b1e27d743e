import { afterLargestGap, type Arc } from './azimuth.ts';
import type { Segment } from './segment.ts';

/** Where each row of the signal is stored. */
export interface Rows {
  segments: Segment[];
  pulses: Uint32Array;
  /** The rows that have geometry, ascending. */
  usable: Uint32Array;
}

export const storedRows = (segment: Segment): Rows => ({
  segments: new Array<Segment>(segment.pulses).fill(segment),
  pulses: Uint32Array.from(segment.xM.keys()),
  usable: segment.usable,
});

/** The pulses by azimuth, starting after the largest gap; then those that have no azimuth. */
export function rowsByAzimuth(segments: Segment[], arcs: Arc[]): Rows {
  const first = afterLargestGap(Float64Array.from(arcs.flatMap(({ azimuthsRad }) => [...azimuthsRad])));
  const rotated = <T>(items: T[]): T[] => items.slice(first).concat(items.slice(0, first));
  const owners = rotated(
    arcs.flatMap(({ segment, pulses }) => new Array<Segment>(pulses.length).fill(segment)),
  );
  const pulses = rotated(arcs.flatMap((arc) => [...arc.pulses]));
  const usable = Uint32Array.from(pulses.keys());
  for (const segment of segments) {
    for (let pulse = 0, next = 0; pulse < segment.pulses; pulse++) {
      if (segment.usable[next] === pulse) {
        next++;
      } else {
        owners.push(segment);
        pulses.push(pulse);
      }
    }
  }
  return { segments: owners, pulses: Uint32Array.from(pulses), usable };
}
