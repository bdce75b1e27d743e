import { setImmediate } from 'node:timers/promises';
import { UserError } from '../../../shared/errors.ts';
import type { SimulateJob } from '../../../shared/jobs/simulate.ts';
import type { Echo } from '../../formats/cphd/write.ts';
import type { Collection } from '../collection.ts';
import { seededRandom } from '../random.ts';
import { CELLS_PER_RESOLUTION, rasterEcho } from '../raster-echo.ts';
import { backscatter } from './backscatter.ts';
import { Ground } from './ground.ts';
import { drawTown } from './plan.ts';

/** The whole scene and its spectrum are held in memory: about 0.6 GB at the most. */
const SIZES = { fewest: 64, most: 3072 };
/** Coarser than this, houses are smaller than the raster's cells can draw. */
const COARSEST_M = 2;

/** Refuses the jobs for which the town's plane-wave echo is not valid, or does not fit. */
export function checkTown({ platform, mode, pulses, samples, resolution = 0 }: SimulateJob): void {
  if (platform !== 'orbit' || mode !== 'spotlight') {
    throw new UserError(
      'The town is simulated with plane waves, which needs --platform orbit and --mode spotlight. Use those, or --scene points.',
    );
  }
  if ([pulses, samples].some((size) => size !== undefined && (size < SIZES.fewest || size > SIZES.most))) {
    throw new UserError(
      `The town needs --pulses and --samples from ${SIZES.fewest} to ${SIZES.most}. Use --scene points for other sizes.`,
    );
  }
  if (resolution > COARSEST_M)
    throw new UserError(`The town needs a --resolution of ${COARSEST_M} m or finer.`);
}

export async function townEcho(
  collection: Collection,
  { signal, progress }: { signal: AbortSignal; progress: (fraction: number) => void },
): Promise<Echo> {
  const reached = async (fraction: number): Promise<void> => {
    progress(fraction);
    await setImmediate();
    signal.throwIfAborted();
  };
  const { resolutionM, platform, seed } = collection.pass;
  const cellM = resolutionM / CELLS_PER_RESOLUTION;
  const side = 2 * Math.floor(Math.min(...collection.halfSidesM) / cellM);
  const ground = new Ground(side, cellM, platform, seededRandom(seed));
  await reached(0);
  drawTown(ground);
  await reached(0.5);
  const raster = backscatter(ground);
  await reached(0.7);
  const echo = await rasterEcho(raster, collection);
  await reached(1);
  return echo;
}
