import { RADIANS_PER_DEGREE } from './constants.ts';
import type { Vec3 } from './vec3.ts';
import { enuToGeodetic, SEMI_MAJOR_AXIS_M, type TangentFrame } from './wgs84.ts';

/** Where pixels lie vertically: on a level plane of the scene frame, or at one height above the ellipsoid. */
export type Surface =
  { kind: 'plane'; upM: number } | { kind: 'ellipsoid'; heightM: number; frame: TangentFrame };

/** Square pixels, evenly spaced in the east and north of the scene frame. */
export interface Grid {
  width: number;
  height: number;
  spacingM: number;
  /** East and north of the middle of the image. */
  centreM: readonly [number, number];
  /** The direction of the top of the image, clockwise from north. */
  topBearingDeg: number;
  surface: Surface;
}

/** Level unit vectors towards the right and the top of an image. */
export function imageAxes(topBearingDeg: number): { right: Vec3; top: Vec3 } {
  const sin = Math.sin(topBearingDeg * RADIANS_PER_DEGREE);
  const cos = Math.cos(topBearingDeg * RADIANS_PER_DEGREE);
  return { right: [cos, -sin, 0], top: [sin, cos, 0] };
}

export function pointOnSurface(surface: Surface, eastM: number, northM: number): Vec3 {
  if (surface.kind === 'plane') return [eastM, northM, surface.upM];
  // Newton's method. The slope is that of a sphere, which is close enough to gain many digits a round.
  const slope = Math.sqrt(1 - (eastM * eastM + northM * northM) / SEMI_MAJOR_AXIS_M ** 2);
  let upM = (slope - 1) * SEMI_MAJOR_AXIS_M;
  for (let round = 0; round < 8; round++) {
    const excessM = enuToGeodetic(surface.frame, [eastM, northM, upM]).heightM - surface.heightM;
    upM -= excessM / slope;
    if (Math.abs(excessM) < 1e-5) break;
  }
  return [eastM, northM, upM];
}

/** Makes the map from a pixel, which may be fractional or beyond the edge, to the scene frame. */
export function pixelLocator(grid: Grid): (row: number, col: number) => Vec3 {
  const { right, top } = imageAxes(grid.topBearingDeg);
  return (row, col) => {
    const rightM = (col - (grid.width - 1) / 2) * grid.spacingM;
    const topM = ((grid.height - 1) / 2 - row) * grid.spacingM;
    return pointOnSurface(
      grid.surface,
      grid.centreM[0] + rightM * right[0] + topM * top[0],
      grid.centreM[1] + rightM * right[1] + topM * top[1],
    );
  };
}

/** The centres of the corner pixels, clockwise from the first. */
export function gridCorners(grid: Grid): Vec3[] {
  const locate = pixelLocator(grid);
  const [bottom, right] = [grid.height - 1, grid.width - 1];
  return [locate(0, 0), locate(0, right), locate(bottom, right), locate(bottom, 0)];
}
