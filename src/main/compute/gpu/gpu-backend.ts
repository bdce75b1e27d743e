import { PULSE_FIELDS } from '../../../../kernels/layout.ts';
import { bytesPerSample } from '../../../shared/samples.ts';
import type { Backend, Block, KernelPlan, Session } from '../backend.ts';
import { SLOTS, streamBlocks } from '../block-stream.ts';
import { createBackprojector } from './backprojection.ts';
import { Buffers } from './buffers.ts';
import { createCompressor, MAX_GROUPS } from './compression.ts';
import { input, uniform, type Gpu } from './device.ts';
import { hasAccurateTrig } from './trig-probe.ts';
import { toWide } from './wide-values.ts';

/**
 * Pixel-pulse pairs in one submission. Windows resets a GPU that is busy for 2 s, and this takes a quarter of that at
 * 1 Gbp/s, which is a very slow GPU. A range for each pixel is assumed to cost 16 times as much.
 */
const SUBMISSION_PAIRS = 2 ** 29;
const PER_PIXEL_COST = 16;

async function openSession(
  gpu: Gpu,
  buffers: Buffers,
  plan: KernelPlan,
  nativeTrig: boolean,
): Promise<Session> {
  const blockSettings = buffers.empty(20);
  const pulses = buffers.empty(plan.capacity.rows * PULSE_FIELDS * 8);
  const workspace = { gpu, buffers, plan, common: [uniform(blockSettings), input(pulses)] };
  const compressor = await createCompressor(workspace);
  const backprojector = await createBackprojector(workspace, compressor.profiles, nativeTrig);

  const tilePixels = plan.tile.width * plan.tile.height;
  const rowBytes = plan.rowLength * bytesPerSample(plan.encoding);
  const wholeWords = (bytes: number): number => 4 * Math.ceil(bytes / 4);
  const staged = Array.from(
    { length: SLOTS },
    () => new Uint8Array(wholeWords(plan.capacity.rows * rowBytes)),
  );
  const hostSums = new Float32Array(2 * plan.capacity.tiles * tilePixels);

  /** The queue runs writes and submissions in order, so one set of buffers serves every block. */
  function addBlock(block: Block, slot: number, tiles: number): Promise<void> {
    gpu.write(compressor.samples, staged[slot].subarray(0, wholeWords(block.rows * rowBytes)));
    gpu.write(pulses, toWide(block.records));
    if (block.phases) gpu.write(backprojector.phases, new Float32Array(block.phases));
    const tileCost = tilePixels * block.count * (plan.ranges === 'fitted' ? 1 : PER_PIXEL_COST);
    const batch = Math.min(MAX_GROUPS, Math.ceil(SUBMISSION_PAIRS / tileCost));
    for (let firstTile = 0; firstTile < tiles; firstTile += batch) {
      gpu.write(blockSettings, new Int32Array([block.count, block.firstNumber, block.bins, firstTile, 0]));
      gpu.compute((pass) => {
        if (firstTile === 0) compressor.record(pass, block);
        backprojector.kernel(pass, Math.min(batch, tiles - firstTile));
      });
    }
    return gpu.idle();
  }

  return {
    async formPanel(panel, blocks) {
      backprojector.begin(panel);
      await streamBlocks(blocks, staged, (block, slot) => addBlock(block, slot, panel.tiles));
      const sums = hostSums.subarray(0, 2 * panel.tiles * tilePixels);
      const dropped = new Uint32Array(1);
      await gpu.read(backprojector.sums, sums);
      await gpu.read(compressor.dropped, dropped);
      return { sums, droppedSamples: dropped[0] !== 0 };
    },
    close: () => buffers.release(),
  };
}

/** WGSL on Dawn. The back end owns the device, and closes it even if this fails. */
export async function createGpuBackend(gpu: Gpu): Promise<Backend> {
  const nativeTrig = await hasAccurateTrig(gpu).catch((error: unknown) => {
    gpu.close();
    throw error;
  });
  return {
    kind: 'gpu',
    name: gpu.adapter.name,
    budget: {
      panelPixels: Math.min(2 ** 25, gpu.arrayBytes / 8),
      blockPulses: 256,
      blockBytes: Math.min(2 ** 26, gpu.arrayBytes),
      arrayBytes: gpu.arrayBytes,
      pulseMultiple: 8,
    },
    async open(plan) {
      const buffers = new Buffers(gpu);
      try {
        return await openSession(gpu, buffers, plan, nativeTrig);
      } catch (error) {
        buffers.release();
        throw error;
      }
    },
    close() {
      gpu.close();
      return Promise.resolve();
    },
  };
}
