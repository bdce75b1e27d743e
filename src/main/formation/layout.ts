import { UserError } from '../../shared/errors.ts';
import { gridCorners, type Grid } from '../../shared/geometry/grid.ts';
import type { FormSettings, WindowName } from '../../shared/jobs/form.ts';
import type { PhaseHistory, Raster } from '../formats/collect.ts';
import { frameImage } from './framing.ts';
import { selectPulses, type Selection } from './selection.ts';

/** What image is to be formed, whatever forms it. */
export interface Layout {
  settings: FormSettings;
  selection: Selection;
  window: WindowName;
  width: number;
  height: number;
  pixels: { grid: Grid; voxels?: never } | { voxels: Raster; grid?: never };
  notices: string[];
}

/** A quarter of a cell is the most that the CPHD standard expects. A tenth begins to show. */
const COUPLING_NOTICE_CELLS = 0.1;

/** Refuses the settings that an input leaves no room for, so that none is silently ignored. */
function refuseUnused(settings: FormSettings, names: (keyof FormSettings)[], reason: string): void {
  const given = names.find((name) => settings[name] !== undefined);
  if (given) throw new UserError(`--${given} does not apply: ${reason}.`);
}

/** The most by which range-Doppler coupling, which is not corrected, shifts the echo from a corner of the grid. */
export function couplingShiftCells({ selection, pixels: { grid } }: Layout): number | undefined {
  const { couplingShiftS, fx1Hz, fx2Hz } = selection.history.vectors;
  if (!grid || !couplingShiftS) return undefined;
  const index = selection.pulses.start;
  return (
    Math.max(...gridCorners(grid).map(couplingShiftS)) *
    (fx2Hz[index] - fx1Hz[index]) *
    selection.bandFraction
  );
}

export async function layOutImage(stored: PhaseHistory, settings: FormSettings): Promise<Layout> {
  const history = { ...stored, sgn: settings.sgn ?? stored.sgn };
  const { voxels, initialImage } = history;
  const whole = selectPulses(history, settings.pulses);
  let window = settings.window ?? 'taylor';
  if (history.domain === 'profiles') {
    refuseUnused(
      settings,
      settings.window === 'none' ? ['resolution'] : ['window', 'resolution'],
      'range profiles are summed as they are',
    );
    window = 'none';
  }
  if (voxels) {
    const { width, height } = voxels;
    const orient = settings.orient === 'north' ? [] : (['orient'] as const);
    refuseUnused(
      settings,
      ['size', 'spacing', 'center', 'at', ...orient],
      'its voxels array places the pixels',
    );
    return { settings, selection: whole, window, width, height, pixels: { voxels }, notices: [] };
  }

  const size = settings.size ?? (initialImage && [initialImage.width, initialImage.height]);
  const { grid, selection, notices } = await frameImage(whole, { ...settings, size });
  const { width, height } = grid;
  if (initialImage && (initialImage.width !== width || initialImage.height !== height)) {
    throw new UserError(
      `initial_image is ${initialImage.width} x ${initialImage.height} pixels, and --size asks for ${width} x ${height}.`,
    );
  }
  const layout = { settings, selection, window, width, height, pixels: { grid }, notices };
  const shiftCells = couplingShiftCells(layout) ?? 0;
  if (shiftCells > COUPLING_NOTICE_CELLS) {
    notices.push(
      `Range-Doppler coupling (aFRR1, aFRR2) is not corrected. It shifts the corners by up to ${shiftCells.toFixed(2)} of a range cell.`,
    );
  }
  return layout;
}
