import { RADIANS_PER_DEGREE, SPEED_OF_LIGHT_MPS } from '../../shared/geometry/constants.ts';
import { imageAxes } from '../../shared/geometry/grid.ts';
import { add, dot, subtract, unit, vec3At, type Vec3 } from '../../shared/geometry/vec3.ts';
import type { Span } from '../../shared/samples.ts';
import type { Vectors } from '../formats/collect.ts';
import { apertureAt, bandHz, narrowAperture, type Selection } from './selection.ts';

// Near a point, a sample at frequency f measures the scene at the spatial frequency `f / c` times the sum of the unit
// vectors to the transmitter and the receiver. Resolution, pixel spacing and aliasing all follow from that.

/** Tracks are smooth enough for this many vectors to stand for an aperture. */
const PROBES = 129;

/** The sum of the unit vectors from a point to both ends of vector `index`. */
export function bisector(vectors: Vectors, index: number, pointM: Vec3): Vec3 {
  return add(
    unit(subtract(vec3At(vectors.txM, index), pointM)),
    unit(subtract(vec3At(vectors.rcvM, index), pointM)),
  );
}

/** Up to `most` indices spread evenly over a span, both ends included. */
export function probesOf({ start, count }: Span, most = PROBES): number[] {
  const probes = Math.min(count, most);
  return Array.from(
    { length: probes },
    (_, i) => start + Math.round((i * (count - 1)) / Math.max(1, probes - 1)),
  );
}

/** The vector in the middle of a point's aperture, or of the selection if it has none. */
export function middleVector(selection: Selection, pointM: Vec3): number {
  const aperture = apertureAt(selection, pointM);
  const { start, count } = aperture.count > 0 ? aperture : selection.pulses;
  return start + Math.floor(count / 2);
}

/** The direction from a point to the radar at mid-aperture, clockwise from north. */
export function lookBearingDeg(selection: Selection, pointM: Vec3): number {
  const [east, north] = bisector(selection.history.vectors, middleVector(selection, pointM), pointM);
  return (Math.atan2(east, north) / RADIANS_PER_DEGREE + 360) % 360;
}

/** The width of the image's spectrum at a point along `axis`, in cycles a metre; 0 with no aperture. */
export function spectrumWidth(selection: Selection, pointM: Vec3, axis: Vec3): number {
  const cycles = probesOf(apertureAt(selection, pointM)).flatMap((index) => {
    const along = dot(bisector(selection.history.vectors, index, pointM), axis);
    return bandHz(selection, index).map((hertz) => (hertz * along) / SPEED_OF_LIGHT_MPS);
  });
  return cycles.length > 0 ? Math.max(...cycles) - Math.min(...cycles) : 0;
}

/** On the ground, as the reciprocal of the bandwidth. An unwindowed peak is 0.886 times as wide at half power. */
export interface Resolution {
  rangeM: number;
  azimuthM: number;
}

export function nominalResolution(selection: Selection, pointM: Vec3): Resolution {
  const index = middleVector(selection, pointM);
  const [east, north] = bisector(selection.history.vectors, index, pointM);
  const [lowHz, highHz] = bandHz(selection, index);
  const { right } = imageAxes(lookBearingDeg(selection, pointM));
  return {
    rangeM: SPEED_OF_LIGHT_MPS / ((highHz - lowHz) * Math.hypot(east, north)),
    azimuthM: 1 / spectrumWidth({ ...selection, bandFraction: 0 }, pointM, right),
  };
}

/** Keeps as much of the band and the aperture as `resolutionM` needs at a point. */
export function coarsen(selection: Selection, pointM: Vec3, resolutionM: number): Selection {
  const full = nominalResolution(selection, pointM);
  const banded = { ...selection, bandFraction: Math.min(1, full.rangeM / resolutionM) };
  if (full.azimuthM >= resolutionM) return banded;
  // Bisection, because resolution is not proportional to the aperture on a curved or uneven track.
  let [tooLittle, enough] = [0, 1];
  for (let round = 0; round < 24; round++) {
    const fraction = (tooLittle + enough) / 2;
    if (nominalResolution(narrowAperture(banded, fraction), pointM).azimuthM > resolutionM)
      tooLittle = fraction;
    else enough = fraction;
  }
  return narrowAperture(banded, enough);
}

/**
 * The corners of the ground that the sampling in frequency and in angle holds without aliasing, about the origin,
 * for inputs that name no area. It is a rectangle square to an image with the given bearing.
 */
export function aliasFreeAreaM(selection: Selection, topBearingDeg: number): Vec3[] {
  const { vectors } = selection.history;
  const origin: Vec3 = [0, 0, 0];
  // Each entry is a change in spatial frequency between neighbouring samples. A point aliases when that change
  // turns its phase by more than half a turn.
  const steps = probesOf(selection.pulses).map((index) => {
    const here = bisector(vectors, index, origin);
    const next = bisector(vectors, Math.min(index + 1, vectors.count - 1), origin);
    const swathS = vectors.toa2S[index] - vectors.toa1S[index];
    const carrier = (vectors.fx1Hz[index] + vectors.fx2Hz[index]) / 2 / SPEED_OF_LIGHT_MPS;
    return {
      range: here.map((part) => part / (SPEED_OF_LIGHT_MPS * swathS)),
      azimuth: subtract(next, here).map((part) => part * carrier),
    };
  });
  const level = (step: number[]): number => Math.hypot(step[0], step[1]);
  // A gap in the track is not its sampling, so steps well above the median are left out.
  const typical = steps.map(({ azimuth }) => level(azimuth)).sort((a, b) => a - b)[steps.length >> 1];
  const kept = steps.flatMap(({ range, azimuth }) =>
    level(azimuth) <= 1.5 * typical ? [range, azimuth] : [range],
  );

  const { right, top } = imageAxes(topBearingDeg);
  const along = (step: number[], axis: Vec3): number => Math.abs(step[0] * axis[0] + step[1] * axis[1]);
  const widest = (axis: Vec3): number => Math.max(...kept.map((step) => along(step, axis)));
  // A single pulse sets no bound across its look, so the shape is limited to 16 to 1.
  const floor = Math.max(widest(right), widest(top)) / 16;
  const [halfWidth, halfHeight] = [right, top].map((axis) => 0.5 / Math.max(widest(axis), floor));
  const excess = Math.max(
    ...kept.map((step) => 2 * (along(step, right) * halfWidth + along(step, top) * halfHeight)),
  );
  return [-1, 1].flatMap((across) =>
    [-1, 1].map((up): Vec3 => {
      const [x, y] = [(across * halfWidth) / excess, (up * halfHeight) / excess];
      return [x * right[0] + y * top[0], x * right[1] + y * top[1], 0];
    }),
  );
}
