import { PULSE_FIELDS, RCV, TX } from '../../../../kernels/layout.ts';
import { distance, type Vec3 } from '../../../shared/geometry/vec3.ts';
import type { Block, Panel } from '../backend.ts';

/**
 * A panel's tiles, nearest to the block's middle pulse first. Tiles that follow each other then read the same bins of
 * the profile table, which stay in the cache.
 */
export function tilesByRange({ tiles, points }: Panel, { records, count }: Block): Int32Array {
  const pulse = (count >> 1) * PULSE_FIELDS;
  const [txM, rcvM] = [TX, RCV].map((at): Vec3 => [
    records[pulse + at],
    records[pulse + at + 1],
    records[pulse + at + 2],
  ]);
  const plane = points.length / (3 * tiles);
  const pathsM = new Float64Array(tiles).map((_, tile) => {
    const at = 3 * tile * plane;
    const pointM: Vec3 = [points[at], points[at + plane], points[at + 2 * plane]];
    return distance(txM, pointM) + distance(rcvM, pointM);
  });
  return new Int32Array(tiles).map((_, tile) => tile).sort((a, b) => pathsM[a] - pathsM[b]);
}
