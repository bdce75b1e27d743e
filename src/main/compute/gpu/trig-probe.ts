import { Buffers } from './buffers.ts';
import { output, type Gpu } from './device.ts';
import { shaderSource } from './shaders.ts';

const PROBES = 4096;
/** 120 dB, which leaves room within the 100 dB that the arithmetic promises. */
const TOLERANCE = 1e-6;

/** Whether the adapter's own sine and cosine are accurate enough to use. */
export async function hasAccurateTrig(gpu: Gpu): Promise<boolean> {
  const turnsAt = (index: number): number => Math.fround((index + 0.37) / PROBES - 0.5);
  const values = Float32Array.from({ length: 2 * PROBES }, (_, i) => turnsAt(i >> 1));
  const buffers = new Buffers(gpu);
  try {
    const buffer = buffers.holding(values);
    const kernel = await gpu.kernel(
      shaderSource(['common/phasor', 'common/phasor-probe'], { NATIVE_TRIG: true }),
      [output(buffer)],
    );
    gpu.compute((pass) => kernel(pass, PROBES / 64));
    await gpu.read(buffer, values);
  } finally {
    buffers.release();
  }
  return values.every(
    (value, i) =>
      Math.abs(value - (i % 2 === 0 ? Math.cos : Math.sin)(2 * Math.PI * turnsAt(i >> 1))) < TOLERANCE,
  );
}
