import { SPAN_FIELDS, WINDOW_TERMS } from '../../../../kernels/layout.ts';
import type { KernelPlan, Panel } from '../backend.ts';
import { fittingRecord, tileNodes } from '../tile-fit.ts';
import type { Workspace } from './compression.ts';
import { input, output, type Kernel } from './device.ts';
import { floats, shaderSource } from './shaders.ts';
import { TILE_FIELDS, toTileRecords, toWide } from './wide-values.ts';

/** Adds a profile table to a panel's sums, one workgroup a tile. */
export interface Backprojector {
  kernel: Kernel;
  sums: GPUBuffer;
  phases: GPUBuffer;
  /** Loads a panel's geometry and clears the sums. */
  begin(panel: Panel): void;
}

function backprojectionSource(
  { ranges, tile, apertureWindow, phaseEntries }: KernelPlan,
  nativeTrig: boolean,
): string {
  const shared = [
    'common/block',
    'common/wide',
    'common/phasor',
    'common/window',
    'backproject/tile',
    'backproject/path',
  ];
  const constants = {
    NATIVE_TRIG: nativeTrig,
    TILE_WIDTH: tile.width,
    TILE_HEIGHT: tile.height,
    APERTURES: apertureWindow !== undefined,
    APERTURE_WINDOW: floats('mat2x4f', apertureWindow ?? Array<number>(WINDOW_TERMS).fill(0)),
  };
  if (ranges !== 'fitted') {
    return shaderSource([...shared, 'backproject/per-pixel'], {
      ...constants,
      NARROW: ranges === 'narrow',
      PHASE_ENTRIES: phaseEntries,
    });
  }
  const { xs, ys } = tileNodes(tile);
  return shaderSource([...shared, 'backproject/fit', 'backproject/fitted'], {
    ...constants,
    NODE_XS: floats('vec4f', xs),
    NODE_Y: floats('f32', [ys[2]]),
    FIT_ALONG_X: floats('mat4x4f', fittingRecord(tile).slice(0, -1)),
  });
}

export async function createBackprojector(
  { gpu, buffers, plan, common }: Workspace,
  profiles: GPUBuffer,
  nativeTrig: boolean,
): Promise<Backprojector> {
  const { tiles, rows } = plan.capacity;
  const pixels = tiles * plan.tile.width * plan.tile.height;
  const fitted = plan.ranges === 'fitted';
  const sums = buffers.empty(8 * pixels);
  const points = buffers.empty(8 * (fitted ? tiles * TILE_FIELDS : 3 * pixels));
  const apertures = buffers.empty(plan.apertureWindow ? 8 * pixels : 0);
  const spans = buffers.empty(4 * tiles * SPAN_FIELDS);
  const phases = buffers.empty(8 * rows * plan.phaseEntries);
  const bindings = [
    ...common,
    input(profiles),
    output(sums),
    ...[points, apertures, spans, phases].map(input),
  ];
  return {
    kernel: await gpu.kernel(backprojectionSource(plan, nativeTrig), bindings),
    sums,
    phases,
    begin(panel) {
      gpu.submit((encoder) => encoder.clearBuffer(sums));
      gpu.write(points, fitted ? toTileRecords(panel.points, plan.tile) : toWide(panel.points));
      if (!panel.apertures) return;
      gpu.write(apertures, panel.apertures.pixels);
      gpu.write(spans, panel.apertures.spans);
    },
  };
}
