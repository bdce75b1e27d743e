import {
  BAND_FIELDS,
  BANDS,
  FIRST_POINT,
  FLOAT32,
  FLOAT64,
  GUARD_BINS,
  PULSE_FIELDS,
  SPAN_FIELDS,
} from '../../../../kernels/layout.ts';
import type { MemoryMap } from './memory-map.ts';
import type { Kernels } from './module.ts';

/** One thread's view of a session. */
export interface Workbench {
  kernels: Kernels;
  memory: WebAssembly.Memory;
  map: MemoryMap;
  thread: MemoryMap['threads'][number];
}

/** A block that lies in a slot. */
export interface BlockOrder {
  slot: number;
  firstNumber: number;
  count: number;
  bins: number;
  tiles: number;
}

const PULSE_BYTES = 8 * PULSE_FIELDS;

export const lanesOf = (map: MemoryMap): number => 16 / map.realBytes;

/** Makes the profiles of one vector's worth of pulses. */
export function compressGroup(
  { kernels, memory, map, thread }: Workbench,
  order: BlockOrder,
  group: number,
): void {
  const { compression, rowLength } = map;
  const { samples, records } = map.slots[order.slot];
  const complexBytes = 2 * map.realBytes;
  const first = group * lanesOf(map);
  const lanes = Math.min(lanesOf(map), order.count - first);
  const recordOf = (lane: number): number => records + (first + lane) * PULSE_BYTES;
  const profileOf = (lane: number): number =>
    map.profiles + (first + lane) * (order.bins + GUARD_BINS) * complexBytes;
  let dropped = 0;

  if (compression) {
    const { transforms, taps, factor, filter } = compression;
    const bands = recordOf(0) + 8 * BANDS;
    let [length] = transforms[0];
    dropped = kernels.transform(
      bands,
      lanes,
      samples,
      map.encoding,
      rowLength,
      thread.points,
      ...transforms[0],
    );
    if (transforms.length === 2) {
      const rowBytes = length * complexBytes;
      for (let lane = 0; lane < lanes; lane++) {
        kernels.extractLane(thread.points, length, lane, 0, length, thread.rows + lane * rowBytes);
      }
      // The second band counts rows from the start of the block, and this thread holds only the group's.
      const spectra = thread.rows - first * rowBytes;
      const encoding = map.realBytes === 8 ? FLOAT64 : FLOAT32;
      kernels.transform(
        bands + 8 * BAND_FIELDS,
        lanes,
        spectra,
        encoding,
        length,
        thread.points,
        ...transforms[1],
      );
      [length] = transforms[1];
    }
    const runs = order.bins / factor;
    for (let lane = 0; lane < lanes; lane++) {
      const firstPoint = new Float64Array(memory.buffer, recordOf(lane), PULSE_FIELDS)[FIRST_POINT];
      kernels.extractLane(thread.points, length, lane, firstPoint, runs + taps - 1, thread.rows);
      kernels.upsample(thread.rows, runs, taps, factor, filter, profileOf(lane));
    }
  } else {
    for (let lane = 0; lane < lanes; lane++) {
      dropped |= kernels.copyProfile(
        recordOf(lane),
        samples,
        map.encoding,
        rowLength,
        order.bins,
        profileOf(lane),
      );
    }
  }
  if (dropped) Atomics.store(new Int32Array(memory.buffer, map.dropped, 1), 0, 1);
}

/** Adds the block to one tile. */
export function backprojectTile({ kernels, map, thread }: Workbench, order: BlockOrder, tile: number): void {
  const { width, height } = map.tile;
  const { records, phases } = map.slots[order.slot];
  kernels.backproject(
    map.sums + tile * width * height * 2 * map.realBytes,
    map.points + tile * map.tilePointBytes,
    map.apertures && map.apertures + tile * width * height * 8,
    map.spans && map.spans + tile * SPAN_FIELDS * 4,
    thread.scratch,
    width,
    height,
    map.fit,
    Number(map.narrow),
    map.window,
    Number(map.flatWindow),
    records,
    order.firstNumber,
    order.count,
    map.profiles,
    order.bins + GUARD_BINS,
    phases,
    map.phaseEntries,
  );
}
