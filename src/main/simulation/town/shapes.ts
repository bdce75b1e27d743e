import { RADIANS_PER_DEGREE } from '../../../shared/geometry/constants.ts';

/** Metres east and north of the scene's centre. */
export type Point = readonly [east: number, north: number];

/** A position and a heading on the ground. Offsets from it are `u` ahead and `v` to the left, in metres. */
export interface Pose {
  at: Point;
  /** A unit vector. */
  ahead: Point;
}

/** A rectangle about a pose. */
export interface Plot extends Pose {
  halfU: number;
  halfV: number;
}

/** `angleDeg` is anticlockwise from east. */
export function poseAt(at: Point, angleDeg: number): Pose {
  return { at, ahead: [Math.cos(angleDeg * RADIANS_PER_DEGREE), Math.sin(angleDeg * RADIANS_PER_DEGREE)] };
}

export function pointOf({ at, ahead }: Pose, u: number, v: number): Point {
  return [at[0] + u * ahead[0] - v * ahead[1], at[1] + u * ahead[1] + v * ahead[0]];
}

export function plotOf(pose: Pose, u: number, v: number, halfU: number, halfV: number): Plot {
  return { at: pointOf(pose, u, v), ahead: pose.ahead, halfU, halfV };
}

/** The same rectangle, facing a quarter turn to the left. */
export function turned({ at, ahead, halfU, halfV }: Plot): Plot {
  return { at, ahead: [-ahead[1], ahead[0]], halfU: halfV, halfV: halfU };
}

export const apartM = (a: Point, b: Point): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** Poses along a curve, for each `stepM` of its parameter from `-halfM` to `halfM`. */
export function posesAlong(curve: (alongM: number) => Point, halfM: number, stepM: number): Pose[] {
  const steps = Math.ceil(halfM / stepM);
  return Array.from({ length: 2 * steps + 1 }, (_, i) => {
    const [at, next] = [curve((i - steps) * stepM), curve((i - steps) * stepM + 1)];
    const lengthM = apartM(at, next);
    return { at, ahead: [(next[0] - at[0]) / lengthM, (next[1] - at[1]) / lengthM] };
  });
}
