import * as z from 'zod';
import { LIMITS } from '../limits.ts';

export const SCENES = ['points', 'town'] as const;
export const PLATFORM_NAMES = ['orbit', 'aircraft', 'drone'] as const;
export const MODES = ['spotlight', 'stripmap', 'sliding'] as const;
export const SAMPLE_FORMATS = ['cf8', 'ci4', 'ci2'] as const;

const within = (least: number, most: number) => z.number().min(least).max(most);
const offsetM = within(-1e6, 1e6);

/** Keys are the flags' names. Sizes and resolution have no fixed default: they follow from the other keys. */
export const simulateJobSchema = z.strictObject({
  kind: z.literal('simulate'),
  output: z.string().min(1),
  scene: z.enum(SCENES).default('points'),
  platform: z.enum(PLATFORM_NAMES).default('orbit'),
  mode: z.enum(MODES).default('spotlight'),
  format: z.enum(SAMPLE_FORMATS).default('cf8'),
  pulses: within(2, LIMITS.vectors).int().optional(),
  samples: within(2, LIMITS.samples).int().optional(),
  /** Metres on the ground, along and across the track. */
  resolution: z.number().positive().max(100).optional(),
  /** Latitude and longitude in degrees, and metres above the ellipsoid. */
  at: z
    .tuple([within(-90, 90), within(-180, 180), within(-1000, 10_000).optional()])
    .default([48.35, 10.9, 520]),
  seed: within(0, 2 ** 32 - 1)
    .int()
    .default(1),
  /** Metres east, north and up from `at`, and an amplitude. They replace the scene's own point targets. */
  target: z
    .array(z.tuple([offsetM, offsetM, offsetM.optional(), within(1e-9, 1e9).optional()]))
    .max(10_000)
    .default([]),
});

export type SimulateJob = z.infer<typeof simulateJobSchema>;

export interface PointTarget {
  /** East, north and up from the scene's centre. */
  enuM: readonly [number, number, number];
  amplitude: number;
  phaseRad: number;
}

export interface SimulateResult extends Pick<
  SimulateJob,
  'output' | 'scene' | 'platform' | 'mode' | 'format'
> {
  pulses: number;
  samples: number;
  bytes: number;
  /** From the radar to the scene's centre, when abeam of it. */
  rangeM: number;
  resolutionM: number;
  /** The north-up pixel spacing that samples the spectrum at the scene's centre 1.25 times. */
  spacingM: number;
  /** The sides of the file's image area, along its own two axes. */
  imageAreaM: [number, number];
  targets: PointTarget[];
}
