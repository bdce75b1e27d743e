import { RADIANS_PER_DEGREE, SPEED_OF_LIGHT_MPS } from '../../shared/geometry/constants.ts';
import type { SimulateJob } from '../../shared/jobs/simulate.ts';
import type { Platform } from './platforms.ts';
import { createTrack, type Track } from './track.ts';

/** How much more finely than Nyquist's rate the image area is sampled, along and across the track. */
export const OVERSAMPLING = 1.25;

/** The SRP's speed as a share of the radar's ground speed. */
const SRP_SPEED_SHARE = { spotlight: 0, sliding: 0.5, stripmap: 1 };

/** The scene reaches at most this share of the way from its centre to the ground under the radar. */
const REACH_TO_NADIR = 0.5;

export interface Request extends Pick<SimulateJob, 'mode' | 'seed'> {
  platform: Platform;
  pulses: number;
  samples: number;
}

/** The flight and the waveform that give a resolution. */
export interface Pass extends Request {
  resolutionM: number;
  rangeM: number;
  track: Track;
  /** The first and the last sample's frequencies, and the step between neighbours. */
  band: { firstHz: number; lastHz: number; stepHz: number };
  /** How long each point is lit. */
  dwellS: number;
  srpSpeedMps: number;
  /** How far the scene may reach from the SRP. */
  reachM: number;
}

/** Half the extent that `count` samples of a spectrum hold without aliasing, far from the radar. */
export const aliasFreeHalfM = (count: number, resolutionM: number): number =>
  (count * resolutionM) / (2 * OVERSAMPLING);

export function passFor(request: Request, resolutionM: number): Pass {
  const { platform, pulses, samples } = request;
  const cosGraze = Math.cos(platform.grazeDeg * RADIANS_PER_DEGREE);
  const roomyRangeM = aliasFreeHalfM(Math.min(pulses, samples), resolutionM) / (REACH_TO_NADIR * cosGraze);
  const rangeM = Math.min(Math.max(roomyRangeM, platform.rangeM[0]), platform.rangeM[1]);
  const track = createTrack(platform, rangeM, request.seed);

  // Each sample stands for one step of the band.
  const stepHz = SPEED_OF_LIGHT_MPS / (2 * resolutionM * cosGraze * samples);
  const firstHz = platform.centreHz - (stepHz * (samples - 1)) / 2;
  const apertureRad = SPEED_OF_LIGHT_MPS / (2 * platform.centreHz * resolutionM);
  return {
    ...request,
    resolutionM,
    rangeM,
    track,
    band: { firstHz, lastHz: firstHz + stepHz * (samples - 1), stepHz },
    dwellS: (apertureRad * rangeM) / platform.speedMps,
    srpSpeedMps: SRP_SPEED_SHARE[request.mode] * track.groundSpeedMps,
    reachM: Math.min(REACH_TO_NADIR * cosGraze * rangeM, platform.longestSideM / 2),
  };
}

/** How much later a point's dwell comes for each metre along the track. */
export const dwellSecondsPerM = ({ srpSpeedMps }: Pass): number => (srpSpeedMps === 0 ? 0 : 1 / srpSpeedMps);

/** From the first pulse to the last, when they just cover the dwells of points up to `halfAlongM` away. */
export const durationS = (pass: Pass, halfAlongM: number): number =>
  pass.dwellS + 2 * halfAlongM * dwellSecondsPerM(pass);
