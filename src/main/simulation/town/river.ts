import { fromDb, USE, type Ground } from './ground.ts';
import { plotOf, pointOf, posesAlong, type Plot } from './shapes.ts';
import { plantTree } from './trees.ts';

const STEP_M = 5;
const MEADOW_M = 16;

/** Draws a river that winds past the south of the town, between meadows. Returns its reaches. */
export function layRiver(ground: Ground): Plot[] {
  const { random, brightness, use } = ground;
  const shiftM = random(-30, 30);
  const northM = (eastM: number): number =>
    -150 + 0.16 * eastM - 48 * Math.cos((eastM + shiftM) / 105) + 11 * Math.sin((eastM - shiftM) / 47);
  const reaches = posesAlong((eastM) => [eastM, northM(eastM)], ground.radiusM, STEP_M).map((pose) =>
    plotOf(pose, 0, 0, STEP_M, 18 + 4 * Math.sin(pose.at[0] / 83)),
  );
  const [meadow, reeds, water] = [-16, -8, -34].map(fromDb);
  for (const { at, halfV } of reaches) {
    ground.paintDisc(
      at,
      halfV + MEADOW_M,
      (cell) => (brightness[cell] = meadow * (1 + 0.6 * ground.noise(cell, 8))),
    );
  }
  for (const { at, halfV } of reaches) ground.paintDisc(at, halfV + 2, (cell) => (brightness[cell] = reeds));
  for (const { at, halfV } of reaches) {
    ground.paintDisc(at, halfV + 2, (cell, outward) => {
      if (outward > 0.8 + 0.12 * ground.noise(cell, 6)) return;
      brightness[cell] = water;
      use[cell] = USE.water;
    });
  }
  return reaches;
}

/** Clumps of trees on the banks, and a few boats. */
export function dressRiver(ground: Ground, reaches: readonly Plot[]): void {
  const { random } = ground;
  for (const reach of reaches) {
    for (const bank of [-1, 1]) {
      if (random() < 0.3 + 0.5 * Math.sin(reach.at[0] / 41 + 2 * bank)) {
        plantTree(ground, pointOf(reach, 0, bank * (reach.halfV + random(3, 12))), random(2.5, 5.5));
      }
    }
    if (random() > 0.025) continue;
    const v = random(-8, 8);
    for (let u = -6; u <= 6; u++) ground.glint(pointOf(reach, u, v + random(-1.3, 1.3)), 1, random(-10, 2));
  }
}
