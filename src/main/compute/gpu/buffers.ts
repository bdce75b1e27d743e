import type { Gpu } from './device.ts';

/** The least that a binding may hold, and the multiple that uniform structs are padded to. */
const ALIGNMENT_BYTES = 16;

/** Owns buffers that are released together. */
export class Buffers {
  readonly #gpu: Gpu;
  readonly #buffers: GPUBuffer[] = [];

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  /** Zeroed, and fit for any binding or copy. */
  empty(bytes: number): GPUBuffer {
    const size = Math.max(1, Math.ceil(bytes / ALIGNMENT_BYTES)) * ALIGNMENT_BYTES;
    const usage =
      GPUBufferUsage.STORAGE | GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
    const buffer = this.#gpu.device.createBuffer({ size, usage });
    this.#buffers.push(buffer);
    return buffer;
  }

  holding(values: Float32Array | Int32Array): GPUBuffer {
    const buffer = this.empty(values.byteLength);
    this.#gpu.write(buffer, values);
    return buffer;
  }

  release(): void {
    for (const buffer of this.#buffers.splice(0)) buffer.destroy();
  }
}
