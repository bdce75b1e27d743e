import type { SimulateJob } from '../../shared/jobs/simulate.ts';

/** One sinusoid of a track's wander. */
export interface Sway {
  /** Along, across and up. */
  amplitudeM: readonly [number, number, number];
  periodS: number;
}

/** A right-looking radar and its carrier. */
export interface Platform {
  centreHz: number;
  /** To the scene's centre. The range leaves the first figure only to make room for a wide swath. */
  rangeM: readonly [usual: number, furthest: number];
  grazeDeg: number;
  /** Clockwise from north. */
  headingDeg: number;
  speedMps: number;
  /** Whether the track curves round the Earth. */
  orbits: boolean;
  wander: readonly Sway[];
  resolutionM: { usual: number; finest: number };
  /** The scene is a plane, so it stays small beside the Earth. */
  longestSideM: number;
}

export const PLATFORMS: Record<SimulateJob['platform'], Platform> = {
  orbit: {
    centreHz: 9.6e9,
    rangeM: [770_000, 770_000],
    grazeDeg: 38,
    headingDeg: 348,
    speedMps: 7600,
    orbits: true,
    wander: [],
    resolutionM: { usual: 1, finest: 0.2 },
    longestSideM: 100_000,
  },
  aircraft: {
    centreHz: 9.6e9,
    rangeM: [10_000, 10_000],
    grazeDeg: 32,
    headingDeg: 112,
    speedMps: 120,
    orbits: false,
    wander: [],
    resolutionM: { usual: 0.5, finest: 0.1 },
    longestSideM: 30_000,
  },
  drone: {
    centreHz: 5.8e9,
    rangeM: [160, 1000],
    grazeDeg: 35,
    headingDeg: 243,
    speedMps: 6,
    orbits: false,
    wander: [
      { amplitudeM: [0.03, 0.13, 0], periodS: 3.1 },
      { amplitudeM: [0, 0, 0.09], periodS: 2.3 },
      { amplitudeM: [0, 0.02, 0.01], periodS: 0.9 },
    ],
    resolutionM: { usual: 0.25, finest: 0.1 },
    longestSideM: 2000,
  },
};
