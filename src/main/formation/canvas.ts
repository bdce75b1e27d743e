import { pixelLocator, type Grid } from '../../shared/geometry/grid.ts';
import { add, scale, subtract, vec3At, type Vec3 } from '../../shared/geometry/vec3.ts';
import type { Region } from '../../shared/samples.ts';
import type { Raster } from '../formats/collect.ts';
import { boxOfPoints, boxOfSurface, type Box } from './bounds.ts';

export type Locator = (row: number, col: number) => Vec3;

/** The pixels of an image, cut into panels that fit in memory. */
export interface Canvas {
  panels: { region: Region; box: Box }[];
  /** A smooth map that also serves between and beyond the pixels, or else the stored position of each. */
  positions: Locator | Raster;
}

/** A multiple of every tile's sides, so that only the image's own edges leave tiles part empty. */
export const PANEL_STEP = 64;

/** Stored positions this near to a flat lattice count as on it. The phase differs by 4e-8 rad at X band. */
const LATTICE_TOLERANCE_M = 1e-10;

/** Cuts an image into near-square regions of `mostPixels` or fewer, padding included, in reading order. */
export function cutIntoPanels(width: number, height: number, mostPixels: number): Region[] {
  const most = Math.max(1, Math.floor(mostPixels / PANEL_STEP ** 2));
  const [across, down] = [Math.ceil(width / PANEL_STEP), Math.ceil(height / PANEL_STEP)];
  const evenly = (steps: number, limit: number): number => Math.ceil(steps / Math.ceil(steps / limit));
  const stepsAcross = evenly(across, Math.floor(Math.max(Math.sqrt(most), most / down)));
  const stepsDown = evenly(down, Math.floor(most / stepsAcross));
  const [panelWidth, panelHeight] = [stepsAcross * PANEL_STEP, stepsDown * PANEL_STEP];
  const regions: Region[] = [];
  for (let row = 0; row < height; row += panelHeight) {
    for (let col = 0; col < width; col += panelWidth) {
      regions.push({
        row,
        col,
        width: Math.min(panelWidth, width - col),
        height: Math.min(panelHeight, height - row),
      });
    }
  }
  return regions;
}

function canvasOfSurface(locate: Locator, regions: Region[]): Canvas {
  return {
    positions: locate,
    panels: regions.map((region) => ({ region, box: boxOfSurface(locate, region) })),
  };
}

export function canvasOfGrid(grid: Grid, panelPixels: number): Canvas {
  return canvasOfSurface(pixelLocator(grid), cutIntoPanels(grid.width, grid.height, panelPixels));
}

/** The flat lattice through three corners of the voxels. */
async function latticeOf(voxels: Raster): Promise<Locator> {
  const corner = async (row: number, col: number): Promise<Vec3> =>
    vec3At(await voxels.read({ row, col, width: 1, height: 1 }), 0);
  const origin = await corner(0, 0);
  const across = scale(
    subtract(await corner(0, voxels.width - 1), origin),
    1 / Math.max(1, voxels.width - 1),
  );
  const down = scale(
    subtract(await corner(voxels.height - 1, 0), origin),
    1 / Math.max(1, voxels.height - 1),
  );
  return (row, col) => add(origin, add(scale(down, row), scale(across, col)));
}

function liesOn(lattice: Locator, pointsM: Float64Array, { row, col, width, height }: Region): boolean {
  const step = subtract(lattice(0, col + width), lattice(0, col));
  for (let y = 0, at = 0; y < height; y++) {
    const start = lattice(row + y, col);
    for (let x = 0; x < width; x++) {
      for (let axis = 0; axis < 3; axis++) {
        if (Math.abs(pointsM[at++] - start[axis] - (step[axis] * x) / width) > LATTICE_TOLERANCE_M)
          return false;
      }
    }
  }
  return true;
}

/** Reads the voxels through once. Those that form a flat lattice get the kernels for smooth surfaces. */
export async function canvasOfVoxels(voxels: Raster, panelPixels: number): Promise<Canvas> {
  const lattice = await latticeOf(voxels);
  const regions = cutIntoPanels(voxels.width, voxels.height, panelPixels);
  const panels: Canvas['panels'] = [];
  let flat = true;
  for (const region of regions) {
    const pointsM = await voxels.read(region);
    flat &&= liesOn(lattice, pointsM, region);
    panels.push({ region, box: boxOfPoints(pointsM) });
  }
  return flat ? canvasOfSurface(lattice, regions) : { positions: voxels, panels };
}
