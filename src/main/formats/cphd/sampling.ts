import type { Vectors } from '../collect.ts';
import { contradiction } from './header.ts';

/** The share of a vector's length by which its band may overhang its samples, as rounding or a half-sample edge. */
const BAND_OVERHANG = 0.01;
/** A swath this little too wide is rounding, and earns no notice. */
const SWATH_OVERHANG = 1e-3;

/** What is wrong with how vector `index` is sampled, if anything. */
function faultOf(vectors: Vectors, index: number, domain: 'fx' | 'toa', samples: number): string | undefined {
  const [sc0, scss, fx1Hz, fx2Hz] = [
    vectors.sc0[index],
    vectors.scss[index],
    vectors.fx1Hz[index],
    vectors.fx2Hz[index],
  ];
  const [toa1S, toa2S] = [vectors.toa1S[index], vectors.toa2S[index]];
  if (!(scss > 0)) return `SCSS is ${scss}, not a positive step`;
  if (!(fx1Hz > 0 && fx2Hz > fx1Hz && fx2Hz < 1e15))
    return `FX1..FX2 (${fx1Hz} to ${fx2Hz} Hz) is not a band`;
  if (!(toa2S > toa1S)) return `TOA1..TOA2 (${toa1S} to ${toa2S} s) is not a swath`;
  const end = sc0 + (samples - 1) * scss;
  if (domain === 'toa') {
    if ((fx2Hz - fx1Hz) * scss > 1 + BAND_OVERHANG)
      return `samples ${scss} s apart cannot hold a band of ${fx2Hz - fx1Hz} Hz`;
    return toa2S < sc0 || toa1S > end
      ? `TOA1..TOA2 lies outside the samples (${sc0} to ${end} s)`
      : undefined;
  }
  const overhangHz = (1 + BAND_OVERHANG * samples) * scss;
  const fits = fx1Hz >= sc0 - overhangHz && fx2Hz <= end + overhangHz && scss <= fx2Hz;
  return fits
    ? undefined
    : `FX1..FX2 (${fx1Hz} to ${fx2Hz} Hz) does not lie within the samples (${sc0} to ${end} Hz)`;
}

/** Refuses sampling that makes no sense, and narrows each swath to what the samples hold. */
export function checkSampling(
  path: string,
  vectors: Vectors,
  domain: 'fx' | 'toa',
  samples: number,
  notices: string[],
): void {
  const { sc0, scss, toa1S, toa2S } = vectors;
  let leastHeld = 1;
  for (let index = 0; index < vectors.count; index++) {
    const fault = faultOf(vectors, index, domain, samples);
    if (fault !== undefined) throw contradiction(path, `in vector ${vectors.row[index]}, ${fault}`);
    // Frequency samples repeat every 1 / SCSS of delay. Of a wider swath, the middle is taken to be what they hold.
    const heldS = domain === 'fx' ? 1 / scss[index] : (samples - 1) * scss[index];
    const startS = domain === 'fx' ? (toa1S[index] + toa2S[index] - heldS) / 2 : sc0[index];
    const declaredS = toa2S[index] - toa1S[index];
    toa1S[index] = Math.max(toa1S[index], startS);
    toa2S[index] = Math.min(toa2S[index], startS + heldS);
    leastHeld = Math.min(leastHeld, (toa2S[index] - toa1S[index]) / declaredS);
  }
  if (leastHeld < 1 - SWATH_OVERHANG) {
    notices.push(
      `The file declares a wider swath than its sampling holds. Only the ${(100 * leastHeld).toFixed(1)}% that it holds is imaged.`,
    );
  }
}
