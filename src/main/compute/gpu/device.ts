import { messageOf } from '../../../shared/errors.ts';
import { GpuError } from '../backend.ts';
import type { Adapter } from './adapters.ts';

/** A buffer in a shader's binding of the same number, and how the shader declares it. */
export type Binding = readonly [buffer: GPUBuffer, type: GPUBufferBindingType];
export const uniform = (buffer: GPUBuffer): Binding => [buffer, 'uniform'];
export const input = (buffer: GPUBuffer): Binding => [buffer, 'read-only-storage'];
export const output = (buffer: GPUBuffer): Binding => [buffer, 'storage'];

/** A shader with its buffers bound. */
export type Kernel = (pass: GPUComputePassEncoder, groupsX: number, groupsY?: number) => void;

/** Hardware is given a fraction of a second's work at a time, so this long a silence is a hang. */
const PATIENCE_MS = { hardware: 60_000, software: 900_000 };
/** Buffer sizes stay below this, so that kernels can index with 32 bits. */
const MAX_ARRAY_BYTES = 2 ** 30;

/** A device that turns every error, loss and hang into a `GpuError` at the next wait. WebGPU itself carries on in silence. */
export class Gpu {
  readonly adapter: Adapter;
  readonly device: GPUDevice;
  readonly arrayBytes: number;
  readonly #pipelines = new Map<string, Promise<GPUComputePipeline>>();
  /** The timers of the waits under way. */
  readonly #watchdogs = new Set<NodeJS.Timeout>();
  #failure?: string;

  private constructor(adapter: Adapter, device: GPUDevice) {
    this.adapter = adapter;
    this.device = device;
    this.arrayBytes = Math.min(
      device.limits.maxStorageBufferBindingSize,
      device.limits.maxBufferSize,
      MAX_ARRAY_BYTES,
    );
    device.addEventListener('uncapturederror', (event) => (this.#failure ??= event.error.message));
    void device.lost.then(({ message }) => (this.#failure ??= `the device was lost (${message})`));
  }

  static async open(adapter: Adapter): Promise<Gpu> {
    const native = await adapter.request();
    const { maxStorageBufferBindingSize, maxBufferSize } = native.limits;
    const device = await native
      .requestDevice({ requiredLimits: { maxStorageBufferBindingSize, maxBufferSize } })
      .catch((error: unknown) => {
        throw new GpuError(`${adapter.name} cannot be opened: ${messageOf(error).split('\n')[0]}`);
      });
    return new Gpu(adapter, device);
  }

  #error(cause: string): GpuError {
    return new GpuError(`${this.adapter.name} failed: ${(this.#failure ?? cause).split('\n')[0]}`);
  }

  async #wait<T>(work: Promise<T>): Promise<T> {
    let giveUp: (error: Error) => void;
    const hang = new Promise<never>((_, reject) => (giveUp = reject));
    const patienceMs = PATIENCE_MS[this.adapter.software ? 'software' : 'hardware'];
    const timer = setTimeout(() => giveUp(new Error('it stopped answering')), patienceMs);
    this.#watchdogs.add(timer);
    const result = await Promise.race([work, hang])
      .catch((error: unknown) => {
        throw this.#error(messageOf(error));
      })
      .finally(() => {
        clearTimeout(timer);
        this.#watchdogs.delete(timer);
      });
    if (this.#failure !== undefined) throw this.#error('');
    return result;
  }

  /** Compiles a shader, or reuses it, and binds buffers to it. */
  async kernel(code: string, bindings: readonly Binding[]): Promise<Kernel> {
    const { device } = this;
    const entries = bindings.map(([, type], binding) => ({
      binding,
      visibility: GPUShaderStage.COMPUTE,
      buffer: { type },
    }));
    const layout = device.createBindGroupLayout({ entries });
    const compiling =
      this.#pipelines.get(code) ??
      device.createComputePipelineAsync({
        layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
        compute: { module: device.createShaderModule({ code }) },
      });
    this.#pipelines.set(code, compiling);
    const pipeline = await this.#wait(compiling);
    const group = device.createBindGroup({
      layout,
      entries: bindings.map(([buffer], binding) => ({ binding, resource: { buffer } })),
    });
    return (pass, groupsX, groupsY) => {
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, group);
      pass.dispatchWorkgroups(groupsX, groupsY);
    };
  }

  /** `values` must not view shared memory, which crashes Node 20. Its bytes are a multiple of 4. */
  write(buffer: GPUBuffer, values: ArrayBufferView): void {
    this.device.queue.writeBuffer(buffer, 0, values);
  }

  submit(record: (encoder: GPUCommandEncoder) => void): void {
    const encoder = this.device.createCommandEncoder();
    record(encoder);
    this.device.queue.submit([encoder.finish()]);
  }

  compute(record: (pass: GPUComputePassEncoder) => void): void {
    this.submit((encoder) => {
      const pass = encoder.beginComputePass();
      record(pass);
      pass.end();
    });
    // A long queue is no hang while its submissions keep finishing. A failure shows at the next wait.
    this.device.queue.onSubmittedWorkDone().then(
      () => this.#watchdogs.forEach((timer) => timer.refresh()),
      () => undefined,
    );
  }

  /** Settles when everything submitted so far is done. */
  idle(): Promise<undefined> {
    return this.#wait(this.device.queue.onSubmittedWorkDone());
  }

  /** Fills `target` from the start of `buffer`, through a small staging buffer. */
  async read(buffer: GPUBuffer, target: Float32Array | Uint32Array): Promise<void> {
    const bytes = new Uint8Array(target.buffer, target.byteOffset, target.byteLength);
    const size = Math.min(bytes.length, 2 ** 25);
    const staging = this.device.createBuffer({
      size,
      usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST,
    });
    try {
      for (let offset = 0; offset < bytes.length; offset += size) {
        const length = Math.min(size, bytes.length - offset);
        this.submit((encoder) => encoder.copyBufferToBuffer(buffer, offset, staging, 0, length));
        await this.#wait(staging.mapAsync(GPUMapMode.READ));
        bytes.set(new Uint8Array(staging.getMappedRange(0, length)), offset);
        staging.unmap();
      }
    } finally {
      staging.destroy();
    }
  }

  close(): void {
    this.device.destroy();
  }
}
