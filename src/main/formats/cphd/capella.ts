import { distance, norm, vec3At, type Vec3 } from '../../../shared/geometry/vec3.ts';
import type { Dwell } from '../collect.ts';

// Capella's files declare the wrong sign of phase, and some give their image area in pixels and dwell polynomials
// that do not follow their track. The last two are checked against the file's other evidence before being replaced.

export const isCapella = (collector: string | undefined): boolean => /^capella/i.test(collector ?? '');

/** Disagreements within this share of the area's size, or of the dwell, are approximation. */
const TOLERANCE = 0.1;
/** Corner points further than this from the IARP are placeholders, and no evidence. */
const FARTHEST_CORNER_M = 1e6;

/** Whether the corner points show the `ImageArea` to be wrong. */
export function areaIsWrong(areaM: Vec3[], cornerPointsM: Vec3[]): boolean {
  if (cornerPointsM.length !== 4 || cornerPointsM.some((corner) => norm(corner) > FARTHEST_CORNER_M))
    return false;
  const sizeM = Math.max(...cornerPointsM.map((corner) => distance(corner, cornerPointsM[0])));
  return (
    sizeM > 0 &&
    cornerPointsM.some((corner) => areaM.every((other) => distance(corner, other) > TOLERANCE * sizeM))
  );
}

interface Track {
  count: number;
  timeS: Float64Array;
  srpM: Float64Array;
  txM: Float64Array;
}

/**
 * A moving SRP follows the middle of the beam, so its dwell should be centred on its own time. Where it is not, this
 * returns a dwell of the same length that is.
 */
export function dwellFromTrack(declared: Dwell, { count, timeS, srpM, txM }: Track): Dwell | undefined {
  const srpAt = (index: number): [number, number] => declared.toAreaM(vec3At(srpM, index));
  const middle = count >> 1;
  const lengthS = declared.lengthS(...srpAt(middle));
  const [start, end] = [srpAt(0), srpAt(count - 1)];
  // Points along one line of sight share their dwell, so time runs across that line.
  const [x0, y0] = srpAt(middle);
  const radar = declared.toAreaM(vec3At(txM, middle));
  const across = [y0 - radar[1], radar[0] - x0];
  const travel = across[0] * (end[0] - start[0]) + across[1] * (end[1] - start[1]);
  if (!(Math.abs(travel) > Math.hypot(...across))) return undefined;

  // The ends of a collect cut dwells short and shift their centres, so only the part between is compared.
  const durationS = timeS[count - 1] - timeS[0];
  const marginS = Math.min(lengthS, durationS / 2) / 2;
  const agrees = timeS.every((time, index) => {
    if (time < timeS[0] + marginS || time > timeS[count - 1] - marginS) return true;
    const centreS = declared.centreS(...srpAt(index));
    // A dwell that is long for its collect is cut short even here, and then runs to the end that cuts it.
    const toEndS = centreS > time ? centreS - timeS[0] : timeS[count - 1] - centreS;
    const shortfallS = toEndS - declared.lengthS(...srpAt(index)) / 2;
    return Math.min(Math.abs(centreS - time), shortfallS) <= TOLERANCE * lengthS;
  });
  if (agrees) return undefined;
  const [perX, perY] = across.map((part) => (part * durationS) / travel);
  return {
    toAreaM: (pointM) => declared.toAreaM(pointM),
    centreS: (xM, yM) => timeS[middle] + perX * (xM - x0) + perY * (yM - y0),
    lengthS: () => lengthS,
  };
}
