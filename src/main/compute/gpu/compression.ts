import { BAND_FIELDS, BANDS, FLOAT32, GUARD_BINS } from '../../../../kernels/layout.ts';
import { bytesPerSample } from '../../../shared/samples.ts';
import type { Block, Compression, KernelPlan } from '../backend.ts';
import { encodingCode } from '../encoding.ts';
import { radicesOf, twiddlesOf } from '../fft-plan.ts';
import type { Buffers } from './buffers.ts';
import { input, output, uniform, type Binding, type Gpu } from './device.ts';
import { floats, GROUP, shaderSource } from './shaders.ts';

/** What the kernels of one session share. */
export interface Workspace {
  gpu: Gpu;
  buffers: Buffers;
  plan: KernelPlan;
  /** Bindings 0 and 1 of every kernel: the block and its pulse records. */
  common: readonly Binding[];
}

/** Turns a block's stored samples into its profile table. */
export interface Compressor {
  samples: GPUBuffer;
  profiles: GPUBuffer;
  dropped: GPUBuffer;
  record(pass: GPUComputePassEncoder, block: Block): void;
}

type Step = Compressor['record'];
type Ends = Omit<Compressor, 'record'>;

export const MAX_GROUPS = 65_535;
const groupsFor = (threads: number): number => Math.min(MAX_GROUPS, Math.ceil(threads / GROUP));

function fftSource(radix: number): string {
  const roots = Array.from({ length: radix }, (_, n) =>
    floats(
      'vec2f',
      [Math.cos, Math.sin].map((part) => Number(part((2 * Math.PI * n) / radix).toFixed(15))),
    ),
  );
  return shaderSource(['common/block', 'fft/fft'], { RADIX: radix, ROOTS: `array(${roots.join(', ')})` });
}

async function compressionSteps(
  { gpu, buffers, plan, common }: Workspace,
  { transforms, upsampler }: Compression,
  ends: Ends,
): Promise<Step[]> {
  const steps: Promise<Step>[] = [];
  const add = (code: string, bindings: Binding[], threads: (block: Block) => number): void => {
    steps.push(
      gpu
        .kernel(code, [...common, ...bindings])
        .then((kernel) => (pass, block) => kernel(pass, groupsFor(threads(block)), block.count)),
    );
  };
  const longest = Math.max(...transforms.map(({ length }) => length));
  const [ping, pong] = [0, 1].map(() => buffers.empty(plan.capacity.rows * longest * 8));
  const loadSource = shaderSource(['common/block', 'common/window', 'compress/decode', 'compress/load'], {});
  let [latest, rowLength, encoding] = [ends.samples, plan.rowLength, encodingCode(plan.encoding)];
  const advance = (): GPUBuffer => (latest = latest === ping ? pong : ping);

  transforms.forEach(({ length, direction, firstK, taper, window }, stage) => {
    const settings = new Int32Array([
      ...new Int32Array(new Float32Array(window).buffer),
      length,
      direction,
      firstK,
      taper.length,
      rowLength,
      encoding,
      BANDS + stage * BAND_FIELDS,
    ]);
    const tables = [uniform(buffers.holding(settings)), input(buffers.holding(new Float32Array(taper)))];
    add(loadSource, [input(latest), output(ends.dropped), ...tables, output(advance())], () => length);
    const twiddles = input(buffers.holding(new Float32Array(twiddlesOf(length))));
    let span = 1;
    for (const radix of radicesOf(length)) {
      add(
        fftSource(radix),
        [
          uniform(buffers.holding(new Int32Array([length, span]))),
          twiddles,
          input(latest),
          output(advance()),
        ],
        () => length / radix,
      );
      span *= radix;
    }
    [rowLength, encoding] = [length, FLOAT32];
  });
  const filter = [
    uniform(buffers.holding(new Int32Array([rowLength, upsampler.taps, upsampler.factor]))),
    input(buffers.holding(new Float32Array(upsampler.weights))),
  ];
  add(
    shaderSource(['common/block', 'compress/upsample'], {}),
    [...filter, input(latest), output(ends.profiles)],
    ({ bins }) => bins,
  );
  return Promise.all(steps);
}

async function copyStep(
  { gpu, plan, common }: Workspace,
  { samples, dropped, profiles }: Ends,
): Promise<Step> {
  const code = shaderSource(['common/block', 'compress/decode', 'compress/copy-profile'], {
    ROW_LENGTH: plan.rowLength,
    ENCODING: encodingCode(plan.encoding),
  });
  const kernel = await gpu.kernel(code, [...common, input(samples), output(dropped), output(profiles)]);
  return (pass, { bins, count }) => kernel(pass, groupsFor(bins), count);
}

export async function createCompressor(workspace: Workspace): Promise<Compressor> {
  const { buffers, plan } = workspace;
  const { rows, bins } = plan.capacity;
  const ends = {
    samples: buffers.empty(rows * plan.rowLength * bytesPerSample(plan.encoding)),
    profiles: buffers.empty(rows * (bins + GUARD_BINS) * 8),
    dropped: buffers.empty(4),
  };
  const steps = plan.compression
    ? await compressionSteps(workspace, plan.compression, ends)
    : [await copyStep(workspace, ends)];
  return { ...ends, record: (pass, block) => steps.forEach((step) => step(pass, block)) };
}
