import { SPEED_OF_LIGHT_MPS } from '../../shared/geometry/constants.ts';
import { distance, scale, unit, type Vec3 } from '../../shared/geometry/vec3.ts';
import {
  enuDirectionToEcef,
  enuToEcef,
  geodeticToEcef,
  tangentFrameAt,
  type TangentFrame,
} from '../../shared/geometry/wgs84.ts';
import type { SimulateJob } from '../../shared/jobs/simulate.ts';
import { referenceTimeS } from '../formats/cphd/reference-geometry.ts';
import type { VectorParameters } from '../formats/cphd/write-vectors.ts';
import type { CphdDescription } from '../formats/cphd/write-xml.ts';
import { coverageOf, spread, type Coverage } from './coverage.ts';
import { durationS, dwellSecondsPerM, OVERSAMPLING, passFor, type Pass } from './pass.ts';
import { PLATFORMS } from './platforms.ts';
import { chooseResolutionM } from './resolution.ts';
import { trackToEnu } from './track.ts';

const USUAL_SIZE = { points: 512, town: 1152 };
const MODE_TYPES = { spotlight: 'SPOTLIGHT', stripmap: 'STRIPMAP', sliding: 'DYNAMIC STRIPMAP' } as const;
const SIGNAL_FORMATS = { cf8: 'CF8', ci4: 'CI4', ci2: 'CI2' } as const;

/** A pass placed on the Earth: everything about a collect but its echoes. */
export interface Collection extends Coverage {
  pass: Pass;
  frame: TangentFrame;
  /** The track frame's x and y axes in ECEF. */
  trackAxes: readonly [along: Vec3, across: Vec3];
  description: CphdDescription;
}

/** The north-up spacing that oversamples the spectrum of the scene's centre along both axes. */
function naturalSpacingM({ platform, track, band, dwellS }: Pass): number {
  const cyclesPerM = spread(9).flatMap((moment) => {
    const sight = trackToEnu(platform, unit(track.stateAt((moment * dwellS) / 2).positionM));
    const edgesHz = [band.firstHz - band.stepHz / 2, band.lastHz + band.stepHz / 2];
    return edgesHz.map((hz) => scale(sight, (2 * hz) / SPEED_OF_LIGHT_MPS));
  });
  const widths = [0, 1].map((axis) => {
    const values = cyclesPerM.map((point) => point[axis]);
    return Math.max(...values) - Math.min(...values);
  });
  return 1 / (OVERSAMPLING * Math.max(...widths));
}

function vectorsOf(pass: Pass, { halfSidesM, swathS }: Coverage, frame: TangentFrame) {
  const { platform, track, band } = pass;
  const totalS = durationS(pass, halfSidesM[0]);
  const radarAt = (timeS: number): [positionM: Vec3, velocityMps: Vec3] => {
    const { positionM, velocityMps } = track.stateAt(timeS - totalS / 2);
    return [
      enuToEcef(frame, trackToEnu(platform, positionM)),
      enuDirectionToEcef(frame, trackToEnu(platform, velocityMps)),
    ];
  };
  return (index: number): VectorParameters => {
    const TxTime = (totalS * index) / (pass.pulses - 1);
    const [TxPos, TxVel] = radarAt(TxTime);
    const SRPPos = enuToEcef(frame, trackToEnu(platform, [pass.srpSpeedMps * (TxTime - totalS / 2), 0, 0]));
    // The radar flies on while the pulse is away. Refining the time once leaves an error under a picosecond.
    const outboundM = distance(TxPos, SRPPos);
    const [roughRcvPos] = radarAt(TxTime + (2 * outboundM) / SPEED_OF_LIGHT_MPS);
    const RcvTime = TxTime + (outboundM + distance(roughRcvPos, SRPPos)) / SPEED_OF_LIGHT_MPS;
    const [RcvPos, RcvVel] = radarAt(RcvTime);
    const [TOA1, TOA2] = swathS;
    const { firstHz: FX1, lastHz: FX2, stepHz: SCSS } = band;
    return { TxTime, TxPos, TxVel, RcvTime, RcvPos, RcvVel, SRPPos, FX1, FX2, TOA1, TOA2, SC0: FX1, SCSS };
  };
}

/** The largest north-up square within the coverage, so that a north-up picture has no empty corners. */
function northUpSquare({ platform }: Pass, { halfSidesM }: Coverage, frame: TangentFrame) {
  const [east, north] = trackToEnu(platform, [1, 0, 0]);
  const halfM = Math.min(...halfSidesM) / (Math.abs(east) + Math.abs(north));
  return { xAxis: frame.east, yAxis: frame.north, halfXM: halfM, halfYM: halfM };
}

export function planCollection(job: SimulateJob): Collection {
  const { scene, mode, seed, pulses = USUAL_SIZE[scene], samples = USUAL_SIZE[scene] } = job;
  const request = { platform: PLATFORMS[job.platform], mode, seed, pulses, samples };
  const pass = passFor(request, chooseResolutionM(request, job.resolution));
  const coverage = coverageOf(pass);

  const [latDeg, lonDeg, heightM = 0] = job.at;
  const centre = { latDeg, lonDeg, heightM };
  const frame = tangentFrameAt(geodeticToEcef(centre));
  const axis = (direction: Vec3): Vec3 => enuDirectionToEcef(frame, trackToEnu(pass.platform, direction));
  const [xAxis, yAxis] = [axis([1, 0, 0]), axis([0, 1, 0])];
  const [halfXM, halfYM] = coverage.halfSidesM;
  const rectangle =
    scene === 'town' ? northUpSquare(pass, coverage, frame) : { xAxis, yAxis, halfXM, halfYM };

  const vectorAt = vectorsOf(pass, coverage, frame);
  const [firstS, lastS] = [0, pulses - 1].map((index) => referenceTimeS(vectorAt(index)));
  const description: CphdDescription = {
    collector: `Echoform simulated ${job.platform}`,
    coreName: `${scene}-${mode}-${seed}`,
    modeType: MODE_TYPES[mode],
    // A fixed date makes the same job give the same bytes.
    start: '2025-06-01T06:00:00Z',
    format: SIGNAL_FORMATS[job.format],
    vectors: pulses,
    samples,
    area: { centre, ...rectangle, spacingM: naturalSpacingM(pass) },
    dwell: {
      centreS: (firstS + lastS) / 2,
      secondsPerM: dwellSecondsPerM(pass),
      lengthS: mode === 'spotlight' ? lastS - firstS : pass.dwellS,
    },
    vectorAt,
  };
  return { ...coverage, pass, frame, trackAxes: [xAxis, yAxis], description };
}
