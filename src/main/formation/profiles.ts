import type { WindowName } from '../../shared/jobs/form.ts';
import type { Span } from '../../shared/samples.ts';
import type { Compression, Transform } from '../compute/backend.ts';
import { smoothLength } from '../compute/fft-plan.ts';
import type { QualityBudget } from './quality.ts';
import { bandHz, type Selection } from './selection.ts';
import { planUpsampling } from './upsampling.ts';
import { windowTerms, windowTotals } from './windows.ts';

/** How the stored vectors of each domain become range profiles. Indices are into `history.vectors`. */
export interface Profiles {
  /** The samples to read of each row. */
  samples: Span;
  /** Absent where they are profiles already. */
  compression?: Compression;
  /** A delay `t` falls on bin `(t - originS) binsPerS`, where the profile is at baseband from `carrierHz`. */
  axisOf(index: number): { carrierHz: number; originS: number; binsPerS: number };
  /** What goes into each transform. */
  bandsOf(index: number): Band[];
}

/** Samples `first..last` of a row, counted from `centre` and weighted by `scale` times the window. */
export interface Band {
  first: number;
  last: number;
  centre: number;
  scale: number;
}

const LEAST_SPECTRUM_POINTS = 2048;

function carrierHz({ history: { vectors } }: Selection, index: number): number {
  return (vectors.fx1Hz[index] + vectors.fx2Hz[index]) / 2;
}

function fromFrequencies(selection: Selection, window: WindowName, budget: QualityBudget): Profiles {
  const { history, pulses } = selection;
  const { sc0, scss, ampSF } = history.vectors;
  const { sampleCount } = history.signal;
  const terms = windowTerms(window);
  const totalOf = windowTotals(terms);
  const edgesOf = (index: number): number[] =>
    bandHz(selection, index).map((hertz) =>
      Math.min(sampleCount - 1, Math.max(0, Math.round((hertz - sc0[index]) / scss[index]))),
    );

  let [lowest, highest, reach] = [Infinity, 0, 0];
  for (let index = pulses.start; index < pulses.start + pulses.count; index++) {
    const [first, last] = edgesOf(index);
    [lowest, highest] = [Math.min(lowest, first), Math.max(highest, last)];
    reach = Math.max(reach, Math.ceil((last - first) / 2));
  }
  // Whole rows can be read many at a time, which is worth a few unused samples.
  const used = { start: lowest, count: highest - lowest + 1 };
  const samples =
    sampleCount - used.count > Math.max(2048, sampleCount / 4) ? used : { start: 0, count: sampleCount };
  const { transform, upsampler } = planUpsampling(reach, history.sgn < 0 ? 1 : -1, terms, budget);
  const centreOf = ([first, last]: number[]): number => Math.floor((first + last) / 2);
  return {
    samples,
    compression: { transforms: [transform], upsampler },
    axisOf: (index) => ({
      carrierHz: sc0[index] + centreOf(edgesOf(index)) * scss[index],
      originS: 0,
      binsPerS: scss[index] * transform.length * upsampler.factor,
    }),
    bandsOf(index) {
      const [first, last] = edgesOf(index).map((edge) => edge - samples.start);
      return [
        { first, last, centre: centreOf([first, last]), scale: ampSF[index] / totalOf(last - first + 1) },
      ];
    },
  };
}

/** Takes delay samples to a spectrum, which is then compressed as frequency samples are. That is sinc interpolation. */
function fromDelays(selection: Selection, window: WindowName, budget: QualityBudget): Profiles {
  const { history, pulses } = selection;
  const { sc0, scss, ampSF } = history.vectors;
  const { sampleCount } = history.signal;
  const terms = windowTerms(window);
  const totalOf = windowTotals(terms);
  const centre = Math.floor(sampleCount / 2);
  // The padding keeps one end of a vector from wrapping onto the other. A short vector is all ends, and gets more.
  const length = 4 * smoothLength(Math.max(2 * sampleCount, LEAST_SPECTRUM_POINTS) / 4);
  // Alternating signs put zero frequency in the middle of the output.
  const taper = Float64Array.from({ length: sampleCount }, (_, i) => ((i - centre) % 2 === 0 ? 1 : -1));
  const toSpectrum: Transform = { length, direction: 1, firstK: -centre, taper, window: windowTerms('none') };

  const spectrumOf = (index: number): Band => {
    const zero = length / 2;
    if (window === 'none' && selection.bandFraction === 1)
      return { first: 0, last: length - 1, centre: zero, scale: 1 / length };
    // A peak of height A spreads `A / occupied` over the occupied part of the spectrum.
    const occupied = (history.vectors.fx2Hz[index] - history.vectors.fx1Hz[index]) * scss[index];
    const half = Math.min(zero - 1, Math.floor(occupied * selection.bandFraction * zero));
    return { first: zero - half, last: zero + half, centre: zero, scale: occupied / totalOf(2 * half + 1) };
  };
  let reach = 0;
  for (let index = pulses.start; index < pulses.start + pulses.count; index++) {
    reach = Math.max(reach, length / 2 - spectrumOf(index).first);
  }
  const { transform, upsampler } = planUpsampling(reach, -1, terms, budget);
  return {
    samples: { start: 0, count: sampleCount },
    compression: { transforms: [toSpectrum, transform], upsampler },
    axisOf: (index) => ({
      carrierHz: carrierHz(selection, index),
      originS: sc0[index] + centre * scss[index],
      binsPerS: (transform.length * upsampler.factor) / (length * scss[index]),
    }),
    bandsOf: (index) => [{ first: 0, last: sampleCount - 1, centre, scale: ampSF[index] }, spectrumOf(index)],
  };
}

function asStored(selection: Selection): Profiles {
  const { vectors, signal } = selection.history;
  return {
    samples: { start: 0, count: signal.sampleCount },
    axisOf: (index) => ({
      carrierHz: carrierHz(selection, index),
      originS: vectors.sc0[index],
      binsPerS: 1 / vectors.scss[index],
    }),
    bandsOf: () => [{ first: 0, last: signal.sampleCount - 1, centre: 0, scale: 1 }],
  };
}

export function planProfiles(selection: Selection, window: WindowName, budget: QualityBudget): Profiles {
  const { domain } = selection.history;
  if (domain === 'profiles') return asStored(selection);
  return (domain === 'fx' ? fromFrequencies : fromDelays)(selection, window, budget);
}
