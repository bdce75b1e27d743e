import { listAdapters } from '../../src/main/compute/gpu/adapters.ts';
import { available } from './requirements.ts';

/** Every adapter that Dawn offers here, software ones included. With none, tests that need one skip with a notice. */
export async function testAdapters() {
  const adapters = await listAdapters().catch(() => []);
  available('a GPU adapter (a software one will do)', adapters.length > 0);
  return adapters;
}
