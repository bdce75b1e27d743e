import { NODE_COLUMNS } from '../../../kernels/layout.ts';
import type { TileSize } from './backend.ts';

/** Where a tile's paths are sampled, in pixels from the one at `(width / 2, height / 2)`: Chebyshev's nodes. */
export function tileNodes({ width, height }: TileSize): { xs: number[]; ys: number[] } {
  const nodes = (count: number, half: number): number[] =>
    Array.from({ length: count }, (_, i) => half * Math.sin((Math.PI * (2 * i + 1 - count)) / (2 * count)));
  return { xs: nodes(NODE_COLUMNS, width / 2), ys: nodes(3, height / 2) };
}

/** For each node along x, the four terms of the cubic that is 1 there and 0 at the others; then the last row's y. */
export function fittingRecord(tile: TileSize): number[] {
  const { xs, ys } = tileNodes(tile);
  const cubics = xs.flatMap((x) => {
    const [a, b, c] = xs.filter((other) => other !== x);
    const atNode = (x - a) * (x - b) * (x - c);
    return [-a * b * c, a * b + b * c + c * a, -(a + b + c), 1].map((term) => term / atNode);
  });
  return [...cubics, ys[2]];
}
