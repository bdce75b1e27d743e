import { GUARD_BINS, NODES, PULSE_FIELDS, SPAN_FIELDS } from '../../../../kernels/layout.ts';
import { bytesPerSample } from '../../../shared/samples.ts';
import type { Compression, KernelPlan, TileSize } from '../backend.ts';
import { SLOTS } from '../block-stream.ts';
import { encodingCode } from '../encoding.ts';
import { fittingRecord } from '../tile-fit.ts';
import { Arena } from './arena.ts';
import { placeTransform, POINT_BYTES } from './transform-tables.ts';

/** Where everything of a session lies in its memory, with what the workers need of its plan. 0 means none. */
export interface MemoryMap {
  realBytes: number;
  tile: TileSize;
  narrow: boolean;
  encoding: number;
  rowLength: number;
  phaseEntries: number;
  compression?: { transforms: number[][]; taps: number; factor: number; filter: number };
  fit: number;
  window: number;
  flatWindow: boolean;
  sums: number;
  points: number;
  tilePointBytes: number;
  apertures: number;
  spans: number;
  profiles: number;
  /** An int32 that a worker sets on dropping a sample. */
  dropped: number;
  slots: { samples: number; records: number; phases: number; tileOrder: number }[];
  threads: { points: number; rows: number; scratch: number }[];
}

/** The planes of a tile's scratch space in `kernels/backproject`, and the pixels in each. */
const SCRATCH_REALS = 8 * 2048;

function placeCompression(arena: Arena, { transforms, upsampler }: Compression): MemoryMap['compression'] {
  const { taps, factor, weights } = upsampler;
  // Each vector weights one tap for the real and imaginary parts of neighbouring bins.
  const binsPerVector = 8 / arena.realBytes;
  const filter: number[] = [];
  for (let phase = 0; phase < factor; phase += binsPerVector) {
    for (let tap = 0; tap < taps; tap++) {
      for (let part = 0; part < 2 * binsPerVector; part++)
        filter.push(weights[(phase + (part >> 1)) * taps + tap]);
    }
  }
  return {
    transforms: transforms.map((each) => placeTransform(arena, each)),
    taps,
    factor,
    filter: arena.reals(filter),
  };
}

export function mapMemory(plan: KernelPlan, threads: number): { map: MemoryMap; memory: WebAssembly.Memory } {
  const { tile, capacity, compression, apertureWindow, rowLength, phaseEntries } = plan;
  const arena = new Arena(plan.double);
  const { realBytes } = arena;
  const tilePixels = tile.width * tile.height;
  const tilePointBytes =
    3 * (plan.ranges === 'fitted' ? NODES : tilePixels) * (plan.ranges === 'narrow' ? 4 : 8);
  const rowBytes = rowLength * bytesPerSample(plan.encoding);
  const longest = Math.max(0, ...(compression?.transforms.map(({ length }) => length) ?? []));
  // A lane whose band is narrower than the widest reads, and masks, up to a transform's length either side of it.
  const reserveRows = (bytes: number, overhangBytes: number): number =>
    arena.reserve(bytes + 2 * overhangBytes) + overhangBytes;
  const coarseBytes = compression
    ? (capacity.bins / compression.upsampler.factor + compression.upsampler.taps) * 2 * realBytes
    : 0;
  const spectraBytes =
    compression?.transforms.length === 2 ? compression.transforms[0].length * POINT_BYTES : 0;

  const map: MemoryMap = {
    realBytes,
    tile,
    narrow: plan.ranges === 'narrow',
    encoding: encodingCode(plan.encoding),
    rowLength,
    phaseEntries,
    compression: compression && placeCompression(arena, compression),
    fit:
      plan.ranges === 'fitted'
        ? arena.constant(new Float64Array([...fittingRecord(tile), plan.slackRad / (2 * Math.PI)]))
        : 0,
    window: apertureWindow ? arena.splats(apertureWindow) : 0,
    flatWindow: apertureWindow?.slice(1).every((term) => term === 0) ?? true,
    sums: arena.reserve(capacity.tiles * tilePixels * 2 * realBytes),
    points: arena.reserve(capacity.tiles * tilePointBytes),
    tilePointBytes,
    apertures: apertureWindow ? arena.reserve(capacity.tiles * tilePixels * 8) : 0,
    spans: apertureWindow ? arena.reserve(capacity.tiles * SPAN_FIELDS * 4) : 0,
    profiles:
      arena.reserve(capacity.rows * (capacity.bins + GUARD_BINS) * 2 * realBytes) +
      GUARD_BINS * 2 * realBytes,
    dropped: arena.reserve(4),
    slots: Array.from({ length: SLOTS }, () => ({
      samples: reserveRows(
        capacity.rows * rowBytes,
        Math.max(longest, capacity.bins * Number(!compression)) * 16,
      ),
      records: arena.reserve(capacity.rows * PULSE_FIELDS * 8),
      tileOrder: arena.reserve(capacity.tiles * 4),
      phases: phaseEntries && arena.reserve(capacity.rows * phaseEntries * 2 * realBytes),
    })),
    threads: Array.from({ length: threads }, () => ({
      points: arena.reserve((longest + 1) * POINT_BYTES),
      rows: arena.reserve(Math.max(coarseBytes, spectraBytes)),
      scratch: arena.reserve(SCRATCH_REALS * realBytes),
    })),
  };
  return { map, memory: arena.create() };
}
