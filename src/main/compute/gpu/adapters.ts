import { messageOf } from '../../../shared/errors.ts';
import { GpuError } from '../backend.ts';

export interface Adapter {
  /** Its number for `--device`. Dawn lists the fastest first. */
  index: number;
  name: string;
  /** Whether it is a CPU in disguise. */
  software: boolean;
  /** Each result can make one device. */
  request(): Promise<GPUAdapter>;
}

/** Dawn crashes if an instance is collected while anything made from it lives, so these are kept for good. */
const instances = new Map<string, GPU>();

async function requestAdapter(name: string): Promise<GPUAdapter | null> {
  const { create, globals } = await import('webgpu').catch((error: unknown) => {
    throw new GpuError(`Dawn cannot be loaded: ${messageOf(error).split('\n')[0]}`);
  });
  Object.assign(globalThis, globals);
  const instance = instances.get(name) ?? create([`adapter=${name}`]);
  instances.set(name, instance);
  return instance.requestAdapter({ powerPreference: 'high-performance' });
}

/** Dawn picks adapters by name, and lists them only when it refuses a name. Identical cards count once. */
async function adapterNames(): Promise<string[]> {
  try {
    await requestAdapter('<none>');
    return [];
  } catch (error) {
    if (error instanceof GpuError) throw error;
    return [
      ...new Set([...messageOf(error).matchAll(/ \* backend: '\w+', name: '(.*)'/g)].map(([, name]) => name)),
    ];
  }
}

export async function listAdapters(): Promise<Adapter[]> {
  const adapters: Adapter[] = [];
  const names = await adapterNames();
  for (const name of names) {
    const request = async (): Promise<GPUAdapter> => {
      const adapter = await requestAdapter(name).catch(() => null);
      if (!adapter) throw new GpuError(`${name} has gone away`);
      return adapter;
    };
    // An adapter that is named and then not handed out must not hide the others.
    const native = await request().catch(() => undefined);
    if (native)
      adapters.push({ index: adapters.length, name, software: native.info.isFallbackAdapter, request });
  }
  if (adapters.length === 0 && names.length > 0) throw new GpuError(`${names[0]} cannot be opened`);
  return adapters;
}
