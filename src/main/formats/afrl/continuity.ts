import { junctionsOf, type Arc, type Junction } from './azimuth.ts';
import { rangeM, type Segment } from './segment.ts';

/** A coordinate of the track in which 1 is a move as long as the range, as it is for azimuth in radians. */
type Coordinate = (segment: Segment, pulse: number) => number;

export const elevationRad: Coordinate = ({ xM, yM, zM }, pulse) =>
  Math.atan2(zM[pulse], Math.hypot(xM[pulse], yM[pulse]));
const logRange: Coordinate = (segment, pulse) => Math.log(rangeM(segment, pulse));

/** Half a metre at 10 km: navigation noise. */
const NOISE = 5e-5;
/** How steeply a level-looking track may drift while unseen. GOTCHA's pass 1 starts at 0.002. */
const DRIFT_PER_RAD = 0.05;
/** A circular pass is cut at azimuth 0, where its two ends need not meet: half a degree. */
const SEAM = 0.009;
/** How many times rougher than inside its files a track may be between them. */
const ROUGHNESS_MARGIN = 3;

/** How far the coordinate could move over `gapRad`, judging by how it moves within the arc. */
function wanderOver(
  { segment, pulses, startRad, endRad, stepRad }: Arc,
  coordinate: Coordinate,
  gapRad: number,
): number {
  if (stepRad === 0) return 0;
  const values = Float64Array.from(pulses, (pulse) => coordinate(segment, pulse));
  const largestStep = values.reduce(
    (most, value, i) => Math.max(most, Math.abs(value - values[Math.max(0, i - 1)])),
    0,
  );
  const spread = values.reduce((a, b) => Math.max(a, b)) - values.reduce((a, b) => Math.min(a, b));
  return Math.min(
    largestStep * Math.max(1, gapRad / stepRad),
    spread * Math.max(1, gapRad / (endRad - startRad)),
  );
}

function jumps({ before, after, gapRad }: Junction, slack: number): boolean {
  // A lone pulse shows nothing of its track's slope.
  if (before.stepRad === 0 && after.stepRad === 0) return false;
  return [elevationRad, logRange].some((coordinate) => {
    const jump =
      coordinate(after.segment, after.pulses[0]) -
      coordinate(before.segment, before.pulses[before.pulses.length - 1]);
    const wander = Math.max(wanderOver(before, coordinate, gapRad), wanderOver(after, coordinate, gapRad));
    // The square covers a straight track, which leaves a circle by half of it.
    return (
      Math.abs(jump) > slack + ROUGHNESS_MARGIN * wander + DRIFT_PER_RAD * Math.abs(gapRad) + gapRad ** 2
    );
  });
}

/** Splits arcs, given in order of azimuth, wherever elevation or range jumps by more than one flight explains. */
export function continuousTracks(arcs: Arc[]): Arc[][] {
  const junctions = junctionsOf(arcs);
  const widest = junctions.reduce((a, b) => (b.gapRad > a.gapRad ? b : a));
  // Short of a full circle, the widest gap lies between the track's ends. A full one may have its ends anywhere.
  const open = widest.gapRad > 2 * Math.max(widest.before.stepRad, widest.after.stepRad);
  const starts = junctions.flatMap((junction, i) =>
    (open && junction === widest) || jumps(junction, open && i === 0 ? SEAM : NOISE) ? [i] : [],
  );
  if (starts.length === 0) return [arcs];
  const ends = [...starts.slice(1), starts[0] + arcs.length];
  const twice = [...arcs, ...arcs];
  return starts.map((start, i) => twice.slice(start, ends[i]));
}
