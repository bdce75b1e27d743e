import { add, dot, norm, scale, subtract, vec3At, type Vec3 } from '../../shared/geometry/vec3.ts';
import type { Region } from '../../shared/samples.ts';

/** Every point `centreM + a half0 + b half1 + c half2`, with a, b and c within -1..1. */
export interface Box {
  centreM: Vec3;
  halvesM: readonly [Vec3, Vec3, Vec3];
  /** No point is further from the centre. */
  radiusM: number;
}

function boxOf(centreM: Vec3, halvesM: Box['halvesM']): Box {
  const [a, b, c] = halvesM;
  const radiusM = Math.max(norm(add(a, b)), norm(subtract(a, b))) + norm(c);
  return { centreM, halvesM, radiusM };
}

/** Encloses a region of a flat or gently domed surface. */
export function boxOfSurface(
  locate: (row: number, col: number) => Vec3,
  { row, col, width, height }: Region,
): Box {
  const at = (down: number, across: number): Vec3 =>
    locate(row + ((height - 1) * (1 + down)) / 2, col + ((width - 1) * (1 + across)) / 2);
  const centreM = at(0, 0);
  const across = scale(subtract(at(0, 1), at(0, -1)), 0.5);
  const down = scale(subtract(at(1, 0), at(-1, 0)), 0.5);
  // A dome is furthest from its tangent plane at a corner.
  const sags = [-1, 1].flatMap((y) =>
    [-1, 1].map((x) => Math.abs(at(y, x)[2] - centreM[2] - x * across[2] - y * down[2])),
  );
  return boxOf(centreM, [across, down, [0, 0, Math.max(...sags)]]);
}

/** Encloses packed x, y, z triples. */
export function boxOfPoints(pointsM: Float64Array): Box {
  const low = [...vec3At(pointsM, 0)];
  const high = [...low];
  for (let i = 0; i < pointsM.length; i += 3) {
    for (let axis = 0; axis < 3; axis++) {
      low[axis] = Math.min(low[axis], pointsM[i + axis]);
      high[axis] = Math.max(high[axis], pointsM[i + axis]);
    }
  }
  const [x, y, z] = low.map((each, axis) => (high[axis] - each) / 2);
  return boxOf(
    [low[0] + x, low[1] + y, low[2] + z],
    [
      [x, 0, 0],
      [0, y, 0],
      [0, 0, z],
    ],
  );
}

/** How far the box reaches from its centre along `direction`, in units of that vector's length. */
function reachAlong({ halvesM }: Box, direction: Vec3): number {
  return (
    Math.abs(dot(halvesM[0], direction)) +
    Math.abs(dot(halvesM[1], direction)) +
    Math.abs(dot(halvesM[2], direction))
  );
}

/** Bounds on `|tx - P| + |rcv - P|` over the box. */
export function pathBoundsM(box: Box, txM: Vec3, rcvM: Vec3): [low: number, high: number] {
  const [out, back] = [subtract(txM, box.centreM), subtract(rcvM, box.centreM)];
  const [outM, backM] = [Math.max(norm(out), 1e-9), Math.max(norm(back), 1e-9)];
  const linearM = reachAlong(box, add(scale(out, 1 / outM), scale(back, 1 / backM)));
  // A distance is convex, so it lies above its tangent plane, and by no more than r^2 / 2R.
  const curvedM = box.radiusM ** 2 / (2 * outM) + box.radiusM ** 2 / (2 * backM);
  return [outM + backM - linearM, outM + backM + Math.min(linearM + curvedM, 2 * box.radiusM)];
}

/** A distance from `pointM` within which no part of the box lies. */
export function clearanceM(box: Box, pointM: Vec3): number {
  const offset = subtract(pointM, box.centreM);
  const distanceM = norm(offset);
  const alongSight = distanceM - reachAlong(box, offset) / (distanceM || 1);
  return Math.max(0, alongSight, Math.abs(offset[2]) - reachAlong(box, [0, 0, 1]));
}
