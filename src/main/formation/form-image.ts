import { UserError } from '../../shared/errors.ts';
import type { Region } from '../../shared/samples.ts';
import type { Backend, PanelSums } from '../compute/backend.ts';
import { panelApertures, type PanelApertures } from './apertures.ts';
import { blocksOf } from './blocks.ts';
import { OUTSIDE_SWATH, type Plan } from './plan.ts';
import { selectedTimesS } from './selection.ts';
import { panelPoints, tiledIndex, tilingOf, type Tiling } from './tiling.ts';
import { windowTotals } from './windows.ts';

export interface FormationHooks {
  signal: AbortSignal;
  progress: (fraction: number) => void;
  /** Takes each part of the image once, as rows of real and imaginary parts. */
  write: (region: Region, pixels: Float32Array) => Promise<void>;
}

export interface Formed {
  /** Pixel-pulse pairs within the apertures. */
  backprojections: number;
  notices: string[];
}

/** Finished pixels are handed on in strips of about this many. */
const STRIP_PIXELS = 2 ** 19;

function aperturesOf({ selection, canvas: { positions } }: Plan, tiling: Tiling): PanelApertures | undefined {
  const { dwell } = selection.history;
  const timesS = selectedTimesS(selection);
  if (!dwell || !timesS || typeof positions !== 'function') return undefined;
  return panelApertures(tiling, positions, { dwell, dwellFraction: selection.dwellFraction, timesS });
}

/** What the finished pixels of an image have added up to. */
interface Tally {
  magnitude: number;
  backprojections: number;
}

/** Turns a panel's tiled sums into rows: each divided by its own aperture's weight, and added to the initial image. */
async function finishPanel(
  plan: Plan,
  tiling: Tiling,
  sums: PanelSums['sums'],
  apertures: PanelApertures | undefined,
  write: FormationHooks['write'],
  tally: Tally,
): Promise<void> {
  const { region, tile, pixels: plane } = tiling;
  const initial = await plan.selection.history.initialImage?.read(region);
  const totalOf = windowTotals(plan.kernels.apertureWindow ?? []);
  const stripRows = Math.ceil(STRIP_PIXELS / region.width);
  for (let top = 0; top < region.height; top += stripRows) {
    const height = Math.min(stripRows, region.height - top);
    const strip = new Float32Array(2 * height * region.width);
    let [magnitude, backprojections] = [0, 0];
    for (let y = top, to = 0; y < top + height; y++) {
      for (let left = 0; left < region.width; left += tile.width) {
        const start = tiledIndex(tiling, 2, y, left);
        for (let from = start; from < start + Math.min(tile.width, region.width - left); from++, to += 2) {
          const pulses = apertures ? apertures.pixels[from + plane] : plan.selection.pulses.count;
          const gain = !apertures ? 1 : pulses > 0 ? 1 / totalOf(pulses) : 0;
          strip[to] = sums[from] * gain + (initial ? initial[2 * top * region.width + to] : 0);
          strip[to + 1] =
            sums[from + plane] * gain + (initial ? initial[2 * top * region.width + to + 1] : 0);
          magnitude += Math.abs(strip[to]) + Math.abs(strip[to + 1]);
          backprojections += pulses;
        }
      }
    }
    if (!Number.isFinite(magnitude)) throw new UserError('its samples are too large for a complex64 image.');
    tally.magnitude += magnitude;
    tally.backprojections += backprojections;
    await write({ ...region, row: region.row + top, height }, strip);
  }
}

/** Forms the image panel by panel, streaming each panel's pulses through the back end. */
export async function formImage(plan: Plan, backend: Backend, hooks: FormationHooks): Promise<Formed> {
  const { canvas, kernels, selection } = plan;
  const session = await backend.open(kernels);
  const tally: Tally = { magnitude: 0, backprojections: 0 };
  let dropped = false;
  let finished = 0;
  try {
    for (const { region, box } of canvas.panels) {
      hooks.signal.throwIfAborted();
      const tiling = tilingOf(region, kernels.tile);
      const points = await panelPoints(tiling, kernels.ranges, canvas.positions, box.centreM);
      const apertures = aperturesOf(plan, tiling);
      const numbers = apertures?.numbers ?? { start: 0, count: selection.pulses.count };
      const share = (region.width * region.height) / (plan.width * plan.height);
      const blocks = blocksOf(plan, box, numbers, hooks.signal, (pulses) =>
        hooks.progress(finished + (share * pulses) / numbers.count),
      );
      const { sums, droppedSamples } = await session.formPanel(
        { tiles: tiling.count, points, apertures },
        blocks,
      );
      await finishPanel(plan, tiling, sums, apertures, hooks.write, tally);
      dropped ||= droppedSamples;
      finished += share;
    }
  } finally {
    session.close();
  }
  if (tally.backprojections === 0) throw new UserError(OUTSIDE_SWATH);
  if (tally.magnitude === 0 && !selection.history.initialImage) {
    throw new UserError(
      'every pixel came out zero: the grid lies outside the swath, or the samples are all zero.',
    );
  }
  return {
    backprojections: tally.backprojections,
    notices: dropped ? ['Some samples are NaN or infinite. They were taken as zero.'] : [],
  };
}
