import { messageOf, UserError } from '../../shared/errors.ts';
import type { FormJob } from '../../shared/jobs/form.ts';
import { GpuError, type Backend } from '../compute/backend.ts';
import { createCpuBackend } from '../compute/cpu/cpu-backend.ts';
import { listAdapters, type Adapter } from '../compute/gpu/adapters.ts';
import { Gpu } from '../compute/gpu/device.ts';
import { createGpuBackend } from '../compute/gpu/gpu-backend.ts';
import { SELF_TEST_DB, selfTest } from './self-test.ts';

export type BackendRequest = Pick<FormJob, 'backend' | 'device' | 'threads' | 'precision'>;

export interface Choice {
  backend: Backend;
  /** Why this one, as a clause. */
  reason: string;
  /** Why each adapter that was tried first was not used. */
  failures: string[];
}

/** Opens an adapter, or fails with a `GpuError` unless it passes the self-test. */
export async function openTested(adapter: Adapter): Promise<{ backend: Backend; accuracyDb: number }> {
  let backend: Backend | undefined;
  try {
    backend = await createGpuBackend(await Gpu.open(adapter));
    const accuracyDb = await selfTest(backend);
    if (!(accuracyDb >= SELF_TEST_DB))
      throw new Error(`it reached ${accuracyDb.toFixed(0)} dB, and ${SELF_TEST_DB} are needed`);
    return { backend, accuracyDb };
  } catch (error) {
    await backend?.close();
    throw error instanceof GpuError
      ? error
      : new GpuError(`${adapter.name} failed the self-test: ${messageOf(error)}`);
  }
}

/** The adapters that a request may use, best first. Only naming one, or asking for a GPU, admits a software adapter. */
function candidates({ backend, device }: BackendRequest, adapters: Adapter[]): Adapter[] {
  if (device !== undefined) {
    if (device < adapters.length) return [adapters[device]];
    throw new UserError(`there is no --device ${device}. Run "echoform doctor" to list the adapters.`);
  }
  const hardware = adapters.filter(({ software }) => !software);
  return backend === 'gpu' ? [...hardware, ...adapters.filter(({ software }) => software)] : hardware;
}

export async function chooseBackend(request: BackendRequest, findAdapters = listAdapters): Promise<Choice> {
  const failures: string[] = [];
  const cpu = (reason: string): Choice => ({ backend: createCpuBackend(request.threads), reason, failures });
  if (request.backend === 'cpu') return cpu('it was asked for');
  if (request.precision === 'double') return cpu('double precision runs only there');

  let adapters: Adapter[] = [];
  const noteFailure = (error: unknown): void => {
    if (!(error instanceof GpuError)) throw error;
    failures.push(error.message);
  };
  await findAdapters().then((found) => (adapters = found), noteFailure);
  for (const adapter of candidates(request, adapters)) {
    const opened = await openTested(adapter).catch(noteFailure);
    if (opened)
      return { backend: opened.backend, reason: 'it is the first adapter to pass the self-test', failures };
  }
  if (request.backend === 'gpu') throw new GpuError(failures[0] ?? 'no GPU adapter was found');
  if (failures.length > 0) return cpu('no GPU could be used');
  return cpu(
    adapters.length > 0
      ? 'every adapter is software, and slower than the CPU kernels'
      : 'no GPU adapter was found',
  );
}
