import type { SampleEncoding } from '../../shared/samples.ts';

// The interface between formation and its kernels. kernels/layout.ts describes the records it passes.

/** A device that runs the kernels. Whoever creates it closes it. */
export interface Backend {
  kind: 'cpu' | 'gpu';
  /** For the user: "CPU, 8 threads". */
  name: string;
  budget: Budget;
  open(plan: KernelPlan): Promise<Session>;
  close(): Promise<void>;
}

/** What a back end would like to be given at a time. */
export interface Budget {
  panelPixels: number;
  blockPulses: number;
  /** Each of a block's arrays aims to stay within this. */
  blockBytes: number;
  /** No array can be larger than this. */
  arrayBytes: number;
  /** A block holds a multiple of this many pulses where it can. */
  pulseMultiple: number;
}

/** The memory and compiled kernels for one plan. Whoever opens it closes it. */
export interface Session {
  /** Compresses and backprojects every block. One call at a time; the result is valid until the next. */
  formPanel(panel: Panel, blocks: Iterable<Block>): Promise<PanelSums>;
  close(): void;
}

export interface KernelPlan {
  /** float64 throughout, with `wide` ranges. */
  double: boolean;
  /** `fitted`: a polynomial for each tile. `wide`: high precision for each pixel. `narrow`: float32 for each. */
  ranges: 'fitted' | 'wide' | 'narrow';
  /** With `fitted` ranges, the most phase error that a kernel may add to that of the fit, for the sake of speed. */
  slackRad: number;
  /** Entries in each pulse's phase table, or 0 for none. Not for `fitted` ranges. */
  phaseEntries: number;
  tile: TileSize;
  encoding: SampleEncoding;
  /** Samples in each row of a block. */
  rowLength: number;
  /** Absent where the rows are profiles already. */
  compression?: Compression;
  /** The terms of the window over each pixel's own aperture. Absent where every pixel uses every pulse. */
  apertureWindow?: readonly number[];
  /** The most that any panel or block holds. */
  capacity: { tiles: number; rows: number; bins: number };
}

/** Both sides are multiples of 8, within the limits of kernels/layout.ts. */
export interface TileSize {
  width: number;
  height: number;
}

export interface Compression {
  /** Run in turn, each on the whole output of the one before. The pulse record has a band for each. */
  transforms: Transform[];
  upsampler: Upsampler;
}

/** `out[n]` = the sum over `i` of `taper[i] sample[k] exp(+j 2 pi direction n k / length)`, with `k = firstK + i`. */
export interface Transform {
  length: number;
  direction: -1 | 1;
  firstK: number;
  /** No longer than `length`. */
  taper: Float64Array;
  /** The terms of the window over each pulse's band. */
  window: readonly number[];
}

/** `bin[n factor + p]` = the sum over `t` of `weights[p taps + t] out[FIRST_POINT + n + t]`. */
export interface Upsampler {
  taps: 4 | 6 | 8;
  /** Even. */
  factor: number;
  weights: Float64Array;
}

/** A part of the image that fits in memory, as whole tiles. Within a tile, pixels go row by row. */
export interface Panel {
  tiles: number;
  /** For each tile, planes of x, y and z: of its nodes if ranges are `fitted`, else of its pixels. */
  points: Float64Array;
  /** With an aperture window: for each tile, a plane of first pulses and one of pulse counts, and a span record. */
  apertures?: { pixels: Int32Array; spans: Int32Array };
}

/** Consecutive pulses. */
export interface Block {
  /** The number of its first pulse, as apertures count them. */
  firstNumber: number;
  count: number;
  records: Float64Array;
  /** Profile bins to make for each pulse: even, and a multiple of the upsampler's factor. */
  bins: number;
  /** Each pulse's phase table, as real and imaginary parts. */
  phases?: Float64Array;
  /** The stored rows that it spans, unusable ones included. */
  rows: number;
  read(target: Uint8Array): Promise<void>;
  /** Called once the block has been added. */
  done(): void;
}

export interface PanelSums {
  /** For each tile, a plane of real parts and one of imaginary parts. */
  sums: Float32Array | Float64Array;
  /** Whether any sample was taken as zero for being NaN or infinite. */
  droppedSamples: boolean;
}

/** A GPU failed, or cannot take the job. The CPU may still succeed. */
export class GpuError extends Error {
  override name = 'GpuError';
}
