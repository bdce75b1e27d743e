import { GUARD_BINS } from '../../../kernels/layout.ts';
import { UserError } from '../../shared/errors.ts';
import { bytesPerSample } from '../../shared/samples.ts';
import { GpuError, type Backend, type Budget, type KernelPlan } from '../compute/backend.ts';
import { canvasOfGrid, canvasOfVoxels, type Canvas } from './canvas.ts';
import type { Layout } from './layout.ts';
import { profileSpan } from './profile-span.ts';
import { planProfiles, type Profiles } from './profiles.ts';
import { phaseEntriesFor } from './pulse-records.ts';
import { QUALITY_BUDGETS } from './quality.ts';
import { chooseRangeMethod } from './range-method.ts';
import { tilingOf } from './tiling.ts';
import { windowTerms } from './windows.ts';

/** How one back end forms an image. */
export interface Plan extends Layout {
  canvas: Canvas;
  profiles: Profiles;
  kernels: KernelPlan;
}

/** A position for every pixel takes 24 bytes on the host and again on the back end, so such panels are smaller. */
const PER_PIXEL_PANEL_SHARE = 1 / 4;

export const OUTSIDE_SWATH =
  'the grid lies wholly outside the swath. Check its position, or leave that out to image the whole area.';

/** The most bins that any pulse needs for any panel. */
function longestProfile({ selection }: Layout, profiles: Profiles, { panels }: Canvas): number {
  const { start, count } = selection.pulses;
  let bins = 0;
  for (const { box } of panels) {
    for (let index = start; index < start + count; index++) {
      bins = Math.max(bins, profileSpan(selection.history.vectors, profiles, index, box)?.bins ?? 0);
    }
  }
  return bins;
}

/** How many rows of `rowBytes` make a block; 0 if not even one fits. */
function rowsPerBlock(
  rowBytes: number,
  { blockBytes, blockPulses, arrayBytes, pulseMultiple }: Budget,
): number {
  const wanted = Math.min(blockPulses, blockBytes / rowBytes);
  return Math.min(
    Math.max(1, Math.floor(wanted / pulseMultiple)) * pulseMultiple,
    Math.floor(arrayBytes / rowBytes),
  );
}

export async function planImage(
  layout: Layout,
  { budget, kind }: Pick<Backend, 'budget' | 'kind'>,
): Promise<Plan> {
  const { settings, selection, pixels, window } = layout;
  const { history } = selection;
  const profiles = planProfiles(selection, window, QUALITY_BUDGETS[settings.quality]);
  const smallPanel = budget.panelPixels * PER_PIXEL_PANEL_SHARE;
  let canvas = pixels.grid
    ? canvasOfGrid(pixels.grid, history.initialImage ? smallPanel : budget.panelPixels)
    : await canvasOfVoxels(pixels.voxels, smallPanel);
  const { ranges, tile, slackRad } = chooseRangeMethod(settings, selection, profiles, canvas);
  if (pixels.grid && ranges !== 'fitted') canvas = canvasOfGrid(pixels.grid, smallPanel);

  const bins = longestProfile(layout, profiles, canvas);
  if (bins === 0 && !history.initialImage) throw new UserError(OUTSIDE_SWATH);
  const double = settings.precision === 'double';
  const { encoding } = history.signal;
  const { compression } = profiles;
  const points = Math.max(bins + GUARD_BINS, ...(compression?.transforms.map(({ length }) => length) ?? []));
  const rows = rowsPerBlock(
    Math.max(points * (double ? 16 : 8), profiles.samples.count * bytesPerSample(encoding)),
    budget,
  );
  if (rows === 0) {
    const Failure = kind === 'gpu' ? GpuError : UserError;
    throw new Failure(
      `a range profile of ${points} points is more than one buffer holds. Try a lower --quality or a smaller area.`,
    );
  }
  const kernels: KernelPlan = {
    double,
    ranges,
    tile,
    slackRad,
    phaseEntries: settings.phaseLut ? phaseEntriesFor(bins) : 0,
    encoding,
    rowLength: profiles.samples.count,
    compression,
    apertureWindow: history.dwell && windowTerms(window),
    capacity: { tiles: tilingOf(canvas.panels[0].region, tile).count, rows, bins },
  };
  return { ...layout, canvas, profiles, kernels };
}
