import { NODES } from '../../../kernels/layout.ts';
import type { Vec3 } from '../../shared/geometry/vec3.ts';
import type { Region } from '../../shared/samples.ts';
import type { KernelPlan, TileSize } from '../compute/backend.ts';
import { tileNodes } from '../compute/tile-fit.ts';
import type { Canvas } from './canvas.ts';

/** A panel's tiles, in reading order. Those on the image's right and bottom edges overhang it. */
export interface Tiling {
  region: Region;
  tile: TileSize;
  across: number;
  count: number;
  /** Pixels in one tile. */
  pixels: number;
}

export function tilingOf(region: Region, tile: TileSize): Tiling {
  const across = Math.ceil(region.width / tile.width);
  return {
    region,
    tile,
    across,
    count: across * Math.ceil(region.height / tile.height),
    pixels: tile.width * tile.height,
  };
}

/** The first pixel of a tile, counted from the panel's. */
export function tileCorner({ tile, across }: Tiling, index: number): { y: number; x: number } {
  return { y: Math.floor(index / across) * tile.height, x: (index % across) * tile.width };
}

/** Where the panel's pixel `(y, x)` lies in the first plane of an array that has `planes` for each tile. */
export function tiledIndex({ tile, across, pixels }: Tiling, planes: number, y: number, x: number): number {
  const index = Math.floor(y / tile.height) * across + Math.floor(x / tile.width);
  return index * planes * pixels + (y % tile.height) * tile.width + (x % tile.width);
}

/** The `points` of a panel, in metres from `middleM`. */
export async function panelPoints(
  tiling: Tiling,
  ranges: KernelPlan['ranges'],
  positions: Canvas['positions'],
  middleM: Vec3,
): Promise<Float64Array> {
  const { region, tile } = tiling;
  let locate: (y: number, x: number) => ArrayLike<number>;
  if (typeof positions === 'function') locate = (y, x) => positions(region.row + y, region.col + x);
  else {
    const storedM = await positions.read(region);
    locate = (y, x) => {
      const at = 3 * (Math.min(y, region.height - 1) * region.width + Math.min(x, region.width - 1));
      return [storedM[at], storedM[at + 1], storedM[at + 2]];
    };
  }
  const nodes = tileNodes(tile);
  const fitted = ranges === 'fitted';
  const xs = fitted ? nodes.xs.map((x) => x + tile.width / 2) : [...Array(tile.width).keys()];
  const ys = fitted ? nodes.ys.map((y) => y + tile.height / 2) : [...Array(tile.height).keys()];
  const plane = fitted ? NODES : tiling.pixels;
  const points = new Float64Array(tiling.count * 3 * plane);
  for (let index = 0; index < tiling.count; index++) {
    const corner = tileCorner(tiling, index);
    let at = index * 3 * plane;
    for (const y of ys) {
      for (const x of xs) {
        const pointM = locate(corner.y + y, corner.x + x);
        for (let axis = 0; axis < 3; axis++) points[at + axis * plane] = pointM[axis] - middleM[axis];
        at++;
      }
    }
  }
  return points;
}
