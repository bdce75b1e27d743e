import type { Quality } from '../../shared/jobs/form.ts';
import type { Upsampler } from '../compute/backend.ts';

export interface QualityBudget {
  /** The signal-to-error ratio promised against the float64 sum. */
  promiseDb: number;
  /**
   * Profile bins for each resolution cell. Linear interpolation, corrected for its droop, errs most for a signal at
   * the edge of the band, by `sqrt(2) / (2 oversampling)^2`: 33, 56 and 83 dB here. A flat spectrum is 7 dB better.
   */
  oversampling: number;
  /** Taps of the filter that takes the FFT's output up to that. Its error is 15 dB or more below the above. */
  taps: Upsampler['taps'];
  /** The phase error that is left over for the geometry. */
  phaseErrorRad: number;
}

export const QUALITY_BUDGETS: Record<Quality, QualityBudget> = {
  preview: { promiseDb: 30, oversampling: 4, taps: 4, phaseErrorRad: 2e-2 },
  standard: { promiseDb: 50, oversampling: 15, taps: 6, phaseErrorRad: 1.9e-3 },
  exact: { promiseDb: 80, oversampling: 72, taps: 8, phaseErrorRad: 5e-5 },
};
