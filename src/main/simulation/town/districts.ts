import { build, buildHouse, buildTank } from './buildings.ts';
import { fromDb, USE, type Ground } from './ground.ts';
import { parkVehicle, pave } from './roads.ts';
import { plotOf, pointOf, turned, type Plot, type Pose } from './shapes.ts';
import { plantTree } from './trees.ts';

const STREET_HALF_WIDTH_M = 3.5;

/** Lawns, with a street all round them. */
export function layBlock(ground: Ground, block: Plot): void {
  const lawn = fromDb(-17.5);
  ground.paint(block, (cell) => {
    if (ground.use[cell] !== USE.farm) return;
    ground.brightness[cell] = lawn * (1 + 0.8 * ground.noise(cell, 5));
    ground.use[cell] = USE.garden;
  });
  for (const plot of [block, turned(block)]) {
    for (const v of [-plot.halfV, plot.halfV]) {
      pave(ground, plotOf(plot, 0, v, plot.halfU + STREET_HALF_WIDTH_M, STREET_HALF_WIDTH_M));
      if (ground.random() < 0.4)
        parkVehicle(ground, plotOf(plot, plot.halfU * ground.random(-1, 1), v + 2, 0, 0));
    }
  }
}

/** Two rows of houses, back to back across their gardens. */
export function buildSuburb(ground: Ground, block: Plot): void {
  const { random } = ground;
  for (const v of [13 - block.halfV, block.halfV - 13]) {
    for (let u = 13 - block.halfU; u < block.halfU - 10; u += random(16, 20)) {
      if (random() < 0.92) buildHouse(ground, plotOf(block, u, v, 0, 0));
    }
  }
  for (let tree = 0; tree < 7; tree++) {
    plantTree(ground, pointOf(block, (block.halfU - 8) * random(-1, 1), random(-7, 7)), random(1.8, 3.8));
  }
}

/** Tall terraces round a courtyard. */
export function buildTerraces(ground: Ground, block: Plot): void {
  const { random } = ground;
  for (const side of [-1, 1]) {
    const storeys = () => ({ eavesM: random(8, 13), pitch: random() < 0.6 ? 0.55 : 0 });
    build(ground, plotOf(block, 0, side * (block.halfV - 13), block.halfU - 8, 5.5), storeys());
    build(ground, turned(plotOf(block, side * (block.halfU - 14), 0, 5.5, block.halfV - 19)), storeys());
  }
}

/** Slabs of flats in a park. */
export function buildFlats(ground: Ground, block: Plot): void {
  for (const side of [-1, 1]) {
    const slab = turned(plotOf(block, (side * block.halfU) / 2, 0, 6.5, block.halfV - 13));
    build(ground, slab, { eavesM: ground.random(17, 26), pitch: 0 });
  }
}

/** A church with a spire, among trees. */
export function buildChurch(ground: Ground, block: Plot): void {
  build(ground, plotOf(block, 8, 0, 18, 8), { eavesM: 12, pitch: 1 });
  build(ground, plotOf(block, -15, 0, 4.5, 4.5), { eavesM: 30, pitch: 2.5 });
  for (let u = 10 - block.halfU; u < block.halfU - 8; u += 11) {
    for (const side of [-1, 1]) plantTree(ground, pointOf(block, u, side * (block.halfV - 9)), 3.2);
  }
}

/** Sheds, tanks and a car park on a concrete yard. */
export function buildWorks(ground: Ground, pose: Pose): void {
  const yard = plotOf(pose, 0, 0, 78, 56);
  ground.paint(yard, (cell, u, v) => {
    if (ground.use[cell] > USE.garden) return;
    const isFence = Math.min(yard.halfU - Math.abs(u), yard.halfV - Math.abs(v)) < 0.9;
    ground.brightness[cell] = fromDb(isFence ? -5 : -22);
  });
  build(ground, plotOf(pose, -32, 27, 34, 19), { eavesM: 10, pitch: 0.12, ribsM: 8.5 });
  build(ground, plotOf(pose, 42, 31, 22, 12), { eavesM: 8, pitch: 0.25, ribsM: 5.5 });
  for (const u of [20, 56]) for (const v of [-8, -36]) buildTank(ground, pointOf(pose, u, v), 10, 11);
  for (const v of [-44, -31, -18]) {
    for (let u = -68; u < -12; u += 3.4) {
      if (ground.random() < 0.6) parkVehicle(ground, turned(plotOf(pose, u, v, 0, 0)));
    }
  }
  ground.paint(yard, (cell) => (ground.use[cell] = USE.building));
}
