import { kaiser, kaiserTransform } from '../../shared/maths/kaiser.ts';
import { sinc } from '../../shared/maths/sinc.ts';
import type { Transform, Upsampler } from '../compute/backend.ts';
import { smoothLength } from '../compute/fft-plan.ts';
import type { QualityBudget } from './quality.ts';

/**
 * The least that the FFT itself oversamples. Less would need a longer filter, and a taper steep enough to lift
 * float32 rounding at the edge of the band to within 100 dB of the signal.
 */
const FFT_OVERSAMPLING = 1.5;

/**
 * Plans the step from samples `-reach..reach` of a band to a finely sampled profile: a short FFT, then a Kaiser filter
 * over only the delays that a panel needs. The taper divides out beforehand the droop of both that filter and the
 * linear interpolation that follows it.
 */
export function planUpsampling(
  reach: number,
  direction: Transform['direction'],
  window: readonly number[],
  { taps, oversampling }: QualityBudget,
): { transform: Transform; upsampler: Upsampler } {
  const count = 2 * reach + 1;
  // A multiple of 4 starts with a pass that needs no twiddles.
  const length = 4 * smoothLength((FFT_OVERSAMPLING * count) / 4);
  const factor = 2 * Math.ceil((oversampling * count) / length / 2);
  // Beatty, Nishimura and Pauly (2005), equation 5.
  const beta = Math.PI * Math.sqrt((taps * (1 - count / (2 * length))) ** 2 - 0.8);
  const filterTransform = kaiserTransform(beta);
  const taper = Float64Array.from({ length: count }, (_, i) => {
    const cyclesPerPoint = (i - reach) / length;
    return (
      1 / ((taps / 2) * filterTransform((cyclesPerPoint * taps) / 2) * sinc(cyclesPerPoint / factor) ** 2)
    );
  });
  const weights = Float64Array.from({ length: factor * taps }, (_, i) => {
    const fromTap = Math.floor(i / taps) / factor + (taps / 2 - 1) - (i % taps);
    return kaiser((2 * fromTap) / taps, beta);
  });
  return {
    transform: { length, direction, firstK: -reach, taper, window },
    upsampler: { taps, factor, weights },
  };
}
