import { NODE_COLUMNS, NODES } from '../../../../kernels/layout.ts';
import type { TileSize } from '../backend.ts';
import { tileNodes } from '../tile-fit.ts';

function putWide(pairs: Float32Array, index: number, value: number): void {
  pairs[2 * index] = value;
  pairs[2 * index + 1] = value - pairs[2 * index];
}

/** Each float64 as the sum of two float32. */
export function toWide(values: Float64Array): Float32Array {
  const pairs = new Float32Array(2 * values.length);
  for (let index = 0; index < values.length; index++) putWide(pairs, index, values[index]);
  return pairs;
}

/** Pairs of float32 in a tile's record. kernels/backproject/fit.wgsl describes it. */
export const TILE_FIELDS = 9 + 3 * NODES;

/** Splits each tile's nodes into a plane, which the shader needs wide, and what they leave of it. */
export function toTileRecords(nodesM: Float64Array, tile: TileSize): Float32Array {
  const { xs, ys } = tileNodes(tile);
  const tiles = nodesM.length / (3 * NODES);
  const pairs = new Float32Array(2 * tiles * TILE_FIELDS);
  for (let index = 0; index < tiles; index++) {
    const record = index * TILE_FIELDS;
    for (let axis = 0; axis < 3; axis++) {
      const nodes = (3 * index + axis) * NODES;
      const [left, right] = [nodesM[nodes + NODE_COLUMNS], nodesM[nodes + 2 * NODE_COLUMNS - 1]];
      const middle = (left + right) / 2;
      const across = (right - left) / (2 * xs[NODE_COLUMNS - 1]);
      const down = (nodesM[nodes + 2 * NODE_COLUMNS] - nodesM[nodes]) / (2 * ys[2]);
      [middle, across, down].forEach((value, part) => putWide(pairs, record + 3 * part + axis, value));
      for (let node = 0; node < NODES; node++) {
        const offset = nodesM[nodes + node] - middle;
        const at = 2 * (record + 9 + 3 * node + axis);
        pairs[at] = offset;
        pairs[at + 1] =
          offset - across * xs[node % NODE_COLUMNS] - down * ys[Math.floor(node / NODE_COLUMNS)];
      }
    }
  }
  return pairs;
}
