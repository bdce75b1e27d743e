import type { Vec3 } from '../../shared/geometry/vec3.ts';
import type { TangentFrame } from '../../shared/geometry/wgs84.ts';
import type { CollectIdentity } from '../../shared/jobs/info.ts';
import type { Region, SampleEncoding, Span } from '../../shared/samples.ts';

/** An open input of any format. Whoever opens it closes it. */
export interface Collect {
  /** Names the input in messages: the file, or the folder or first of several files. */
  label: string;
  /** Every file that it reads. */
  paths: string[];
  /** Such as "CPHD 1.1.0". */
  format: string;
  identity: CollectIdentity;
  channels: ChannelSummary[];
  referenceChannel: string;
  /** `id` is one of `channels`. Reads the geometry and none of the samples. */
  openChannel(id: string): Promise<PhaseHistory>;
  close(): Promise<void>;
}

export interface ChannelSummary {
  id: string;
  polarization?: string;
  /** Rows stored, usable or not. */
  vectors: number;
  samples: number;
}

/**
 * One channel. Positions are metres in the scene frame: east, north and up in `frame`, or the data's own
 * x, y and z where it has no place on Earth.
 */
export interface PhaseHistory {
  /**
   * `fx`: frequency samples. `toa`: band-limited delay samples. `profiles`: delay samples to interpolate
   * linearly and sum, unwindowed and unnormalised.
   */
  domain: 'fx' | 'toa' | 'profiles';
  /** The sign of phase that the samples follow. */
  sgn: -1 | 1;
  /** The sign that the file states, where it states one. */
  declaredSgn?: -1 | 1;
  vectors: Vectors;
  signal: Signal;
  frame?: TangentFrame;
  /** The corners of the area that the file offers for imaging. */
  areaM?: Vec3[];
  /** Absent where every pixel uses every vector. */
  dwell?: Dwell;
  /** Pixel positions that the input dictates, as x, y, z. */
  voxels?: Raster;
  /** An image to accumulate into, as real and imaginary parts. */
  initialImage?: Raster;
  /** What was repaired, assumed or left out, in sentences for the user. */
  notices: string[];
}

/** The usable vectors, in order. Each array has one value, or one x, y, z triple, for each. All are finite. */
export interface Vectors {
  count: number;
  /** The vector's row in the signal array; ascending. */
  row: Uint32Array;
  txM: Float64Array;
  rcvM: Float64Array;
  /** The two-way path at which the delay is zero: `|tx - SRP| + |rcv - SRP|`. */
  referencePathM: Float64Array;
  /** The first sample and the step between samples: hertz in the `fx` domain, seconds in the others. */
  sc0: Float64Array;
  scss: Float64Array;
  /** The band. Its middle is the carrier in the `toa` and `profiles` domains. */
  fx1Hz: Float64Array;
  fx2Hz: Float64Array;
  /** The swath, as two-way delays. */
  toa1S: Float64Array;
  toa2S: Float64Array;
  ampSF: Float64Array;
  /** Reference times, where the input has a clock. */
  timeS?: Float64Array;
  /** Present where the precise delay model applies. */
  doppler?: { rcvVelocityMps: Float64Array; aFDOP: Float64Array };
  /** The most by which the waveform's range-Doppler coupling shifts the echo from a point, where it does. */
  couplingShiftS?: (pointM: Vec3) => number;
}

/** The stored samples: rows of `sampleCount` complex values. */
export interface Signal {
  encoding: SampleEncoding;
  sampleCount: number;
  /**
   * Copies `samples` of each of `rows`, packed row after row, to the start of `target`, which may view shared
   * memory. Formation reads rows in ascending order, one call at a time, and starts over for each image panel.
   */
  read(rows: Span, samples: Span, target: Uint8Array): Promise<void>;
}

/** Which times image a point, as functions of the file's image-area coordinates. */
export interface Dwell {
  toAreaM(pointM: Vec3): [x: number, y: number];
  centreS(xM: number, yM: number): number;
  lengthS(xM: number, yM: number): number;
}

/** A stored array with a few numbers for each pixel. */
export interface Raster {
  width: number;
  height: number;
  /** The numbers of a region's pixels, row by row. */
  read(region: Region): Promise<Float64Array>;
}
