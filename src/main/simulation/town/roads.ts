import { fromDb, USE, type Ground } from './ground.ts';
import { plotOf, pointOf, posesAlong, type Plot, type Point, type Pose } from './shapes.ts';

const STEP_M = 3;
const ASPHALT = fromDb(-27);
const VERGE = fromDb(-11);
const DECK_M = 6;

export function pave(ground: Ground, plot: Plot): void {
  ground.paint(plot, (cell) => {
    if (ground.use[cell] === USE.water) return;
    ground.brightness[cell] = ASPHALT;
    ground.use[cell] = USE.road;
  });
}

export function parkVehicle(ground: Ground, pose: Pose): void {
  const { random } = ground;
  for (const u of [-1.4, 0, 1.4]) ground.glint(pointOf(pose, u, random(-0.5, 0.5)), 1, random(-9, 2));
}

/** A raised deck with bright parapets and lamp posts. */
function bridge(ground: Ground, span: Plot, hasLamp: boolean): void {
  ground.paint(span, (cell) => {
    ground.heightM[cell] = DECK_M;
    ground.brightness[cell] = 4 * ASPHALT;
    ground.wall[cell] = fromDb(-12);
    ground.use[cell] = USE.building;
  });
  for (const v of [-span.halfV, span.halfV]) {
    for (const u of [-1, 0, 1]) ground.glint(pointOf(span, u, v), DECK_M + 1, ground.random(-7, -2));
    if (hasLamp) ground.glint(pointOf(span, 0, v), DECK_M + 1, 8);
  }
}

/** A road with verges and traffic right across the scene, bridging any water. Returns poses along it. */
export function layHighway(ground: Ground, curve: (alongM: number) => Point, halfWidthM: number): Pose[] {
  const poses = posesAlong(curve, ground.radiusM + 200, STEP_M);
  const overWater = poses.map((pose) =>
    [-9, 0, 9].some((u) => ground.useAt(pointOf(pose, u, 0)) === USE.water),
  );
  poses.forEach((pose, index) => {
    ground.paint(plotOf(pose, 0, 0, STEP_M, halfWidthM + 2), (cell) => {
      if (ground.use[cell] === USE.farm) ground.brightness[cell] = VERGE;
    });
    const stretch = plotOf(pose, 0, 0, STEP_M, halfWidthM);
    if (overWater[index]) bridge(ground, stretch, index % 4 === 0);
    else pave(ground, stretch);
    if (ground.random() < 0.035) parkVehicle(ground, plotOf(pose, 0, index % 2 === 0 ? 2 : -2, 0, 0));
  });
  return poses;
}
