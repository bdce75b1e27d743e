import { readFile } from 'node:fs/promises';
import { setFlagsFromString } from 'node:v8';
import { packageFile } from '../package-files.ts';

/** Addresses and integers are numbers, and flags are 0 or 1. The sources in `kernels/` describe each argument. */
type Kernel = (...values: number[]) => number;
export type Kernels = Record<
  'transform' | 'extractLane' | 'upsample' | 'copyProfile' | 'backproject',
  Kernel
>;

export async function compileKernels(double: boolean): Promise<WebAssembly.Module> {
  // The float32 build needs relaxed SIMD for fused multiply-add. Node 20 has it, in its final form, behind a flag.
  if (process.versions.node.startsWith('20.')) setFlagsFromString('--experimental-wasm-relaxed-simd');
  return WebAssembly.compile(
    await readFile(packageFile(`dist/kernels/${double ? 'double' : 'single'}.wasm`)),
  );
}

export function instantiate(module: WebAssembly.Module, memory: WebAssembly.Memory): Kernels {
  return new WebAssembly.Instance(module, { env: { memory } }).exports as Kernels;
}
