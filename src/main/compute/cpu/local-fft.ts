import { FLOAT32, HALF_WIDTH, PULSE_FIELDS, ROW, SCALE, WINDOW_TERMS } from '../../../../kernels/layout.ts';
import { Arena } from './arena.ts';
import { compileKernels, instantiate } from './module.ts';
import { placeTransform, POINT_BYTES } from './transform-tables.ts';

const LANES = 4;

/**
 * Makes an FFT that runs on the calling thread. It transforms consecutive rows of `length` interleaved complex values
 * in place, with the kernel `exp(+j 2 pi n k / length)` and no scaling. `length` is of the form 2^a 3^b 5^c.
 */
export async function createLocalFft(length: number): Promise<(rows: Float32Array) => void> {
  const arena = new Arena(false);
  const window = Array.from({ length: WINDOW_TERMS }, (_, power) => (power === 0 ? 1 : 0));
  const tables = placeTransform(arena, {
    length,
    direction: 1,
    firstK: 0,
    taper: new Float64Array(length).fill(1),
    window,
  });
  const records = new Float64Array(LANES * PULSE_FIELDS);
  for (let lane = 0; lane < LANES; lane++) {
    records[lane * PULSE_FIELDS + ROW] = lane;
    records[lane * PULSE_FIELDS + HALF_WIDTH] = 2 * length;
    records[lane * PULSE_FIELDS + SCALE] = 1;
  }
  const bands = arena.constant(records);
  const samples = arena.reserve(LANES * length * 8);
  const points = arena.reserve((length + 1) * POINT_BYTES);
  const memory = arena.create();
  const kernels = instantiate(await compileKernels(false), memory);
  const staged = new Float32Array(memory.buffer, samples, LANES * length * 2);

  return (rows) => {
    for (let start = 0; start < rows.length; start += staged.length) {
      const group = rows.subarray(start, start + staged.length);
      const lanes = group.length / (2 * length);
      staged.set(group);
      kernels.transform(bands, lanes, samples, FLOAT32, length, points, ...tables);
      for (let lane = 0; lane < lanes; lane++) {
        kernels.extractLane(points, length, lane, 0, length, samples + lane * length * 8);
      }
      group.set(staged.subarray(0, group.length));
    }
  };
}
