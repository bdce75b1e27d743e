import { afterAll } from 'vitest';
import { createCpuBackend } from '../../src/main/compute/cpu/cpu-backend.ts';
import { Gpu } from '../../src/main/compute/gpu/device.ts';
import { createGpuBackend } from '../../src/main/compute/gpu/gpu-backend.ts';
import { testAdapters } from './adapters.ts';

function closedAfterAll(backend) {
  afterAll(() => backend.close());
  return backend;
}

export const cpuBackend = () => closedAfterAll(createCpuBackend(2));

/** The CPU and then every adapter, for a whole test file to share. */
export async function everyBackend() {
  const backends = [cpuBackend()];
  for (const adapter of await testAdapters())
    backends.push(closedAfterAll(await createGpuBackend(await Gpu.open(adapter))));
  return backends;
}

/** The same back end, taking the smallest panels and only `blockPulses` at a time. */
export const cramped = (backend, blockPulses = 7) => ({
  ...backend,
  budget: { ...backend.budget, panelPixels: 64 * 64, blockPulses, pulseMultiple: 1 },
});
