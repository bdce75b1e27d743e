import { availableParallelism } from 'node:os';
import { bytesPerSample } from '../../../shared/samples.ts';
import type { Backend, KernelPlan, Session } from '../backend.ts';
import { streamBlocks } from '../block-stream.ts';
import { mapMemory } from './memory-map.ts';
import { compileKernels } from './module.ts';
import { WorkerPool } from './pool.ts';
import { tilesByRange } from './tile-order.ts';

async function openSession(pool: WorkerPool, threads: number, plan: KernelPlan): Promise<Session> {
  const module = await compileKernels(plan.double);
  const { map, memory } = mapMemory(plan, threads);
  pool.broadcast((thread) => ({ kind: 'open', module, memory, map, thread }));

  const { buffer } = memory;
  const Reals = plan.double ? Float64Array : Float32Array;
  const Points = plan.ranges === 'narrow' ? Float32Array : Float64Array;
  const blockBytes = plan.capacity.rows * plan.rowLength * bytesPerSample(plan.encoding);
  const sampleBuffers = map.slots.map(({ samples }) => new Uint8Array(buffer, samples, blockBytes));
  let used = false;

  return {
    async formPanel(panel, blocks) {
      const { tiles, points, apertures } = panel;
      const sums = new Reals(buffer, map.sums, 2 * tiles * plan.tile.width * plan.tile.height);
      if (used) sums.fill(0);
      used = true;
      new Points(buffer, map.points, points.length).set(points);
      if (apertures) {
        new Int32Array(buffer, map.apertures).set(apertures.pixels);
        new Int32Array(buffer, map.spans).set(apertures.spans);
      }
      await streamBlocks(blocks, sampleBuffers, (block, slot) => {
        const { firstNumber, count, bins, records, phases } = block;
        new Int32Array(buffer, map.slots[slot].tileOrder).set(tilesByRange(panel, block));
        new Float64Array(buffer, map.slots[slot].records).set(records);
        if (phases) new Reals(buffer, map.slots[slot].phases).set(phases);
        return pool.addBlock({ slot, firstNumber, count, bins, tiles });
      });
      return { sums, droppedSamples: Atomics.load(new Int32Array(buffer, map.dropped, 1), 0) !== 0 };
    },
    close: () => pool.broadcast(() => ({ kind: 'close' })),
  };
}

/** WebAssembly SIMD on `threads` threads. It runs one session at a time. */
export function createCpuBackend(threads = availableParallelism()): Backend {
  const pool = new WorkerPool(threads);
  return {
    kind: 'cpu',
    name: `CPU, ${threads} ${threads === 1 ? 'thread' : 'threads'}`,
    budget: {
      panelPixels: 2 ** 24,
      blockPulses: Math.max(64, 8 * threads),
      blockBytes: Math.min(256, Math.max(32, 4 * threads)) * 2 ** 20,
      arrayBytes: 2 ** 30,
      pulseMultiple: 4 * threads,
    },
    open: (plan) => openSession(pool, threads, plan),
    close: () => pool.close(),
  };
}
