import { SPEED_OF_LIGHT_MPS } from '../../shared/geometry/constants.ts';
import { norm, vec3At } from '../../shared/geometry/vec3.ts';
import type { Vectors } from '../formats/collect.ts';
import { pathBoundsM, type Box } from './bounds.ts';
import type { Profiles } from './profiles.ts';

/** The part of a pulse's profile that is made for a panel. */
export interface ProfileSpan {
  /** The profile's bin at the start of the part. */
  startBin: number;
  /** The bins that pixels may fall on, counted from the start. */
  firstBin: number;
  lastBin: number;
  /** How many to make, in the multiples that the kernels need. */
  bins: number;
}

/** Covers a fitted tile's own estimate of its reach, so that the edge of a panel needs no clipping. */
const MARGIN_BINS = 4;
/** Keeps a pixel that is exactly on the edge of the swath inside it, whatever the rounding. */
const EDGE_BINS = 1e-6;

/** The span of vector `index` over a box, or nothing if the box lies outside its swath. */
export function profileSpan(
  vectors: Vectors,
  profiles: Profiles,
  index: number,
  box: Box,
): ProfileSpan | undefined {
  const [lowS, highS] = pathBoundsM(box, vec3At(vectors.txM, index), vec3At(vectors.rcvM, index)).map(
    (pathM) => (pathM - vectors.referencePathM[index]) / SPEED_OF_LIGHT_MPS,
  );
  const { doppler } = vectors;
  const stretch = doppler
    ? Math.abs(doppler.aFDOP[index]) + norm(vec3At(doppler.rcvVelocityMps, index)) / SPEED_OF_LIGHT_MPS
    : 0;
  const { originS, binsPerS } = profiles.axisOf(index);
  const marginS = 1.01 * stretch * Math.max(-lowS, highS) + MARGIN_BINS / binsPerS;
  const low = Math.max(
    (lowS - marginS - originS) * binsPerS,
    (vectors.toa1S[index] - originS) * binsPerS - EDGE_BINS,
  );
  const high = Math.min(
    (highS + marginS - originS) * binsPerS,
    (vectors.toa2S[index] - originS) * binsPerS + EDGE_BINS,
  );
  if (!(low <= high)) return undefined;

  const factor = profiles.compression?.upsampler.factor;
  const startBin = factor ? Math.floor(low / factor) * factor : Math.max(0, Math.floor(low));
  const multiple = factor ?? 2;
  // Interpolation reads the bin after the last, and float32 may round up to one more.
  const bins = Math.ceil((high - startBin + 3) / multiple) * multiple;
  return { startBin, firstBin: low - startBin, lastBin: high - startBin, bins };
}
