import { fromDb, USE, type Ground } from './ground.ts';
import { plotOf, pointOf, type Plot, type Point } from './shapes.ts';

const isOpen = (use: number | undefined): boolean => use === USE.farm || use === USE.garden;

/** A ragged dome about three radii tall, if the spot is free. */
export function plantTree(ground: Ground, at: Point, radiusM: number): void {
  const { random, heightM, brightness, use } = ground;
  if (!isOpen(ground.useAt(at))) return;
  const topM = radiusM * random(2.2, 3);
  const power = fromDb(random(-13, -10));
  ground.paintDisc(at, radiusM, (cell, outward) => {
    const ragged = ground.noise(cell, 1.7);
    const crownM = topM - radiusM * (1 - Math.sqrt(1 - outward)) + 0.6 * ragged;
    if (outward > 0.85 + 0.3 * ragged || crownM < heightM[cell] || use[cell] === USE.building) return;
    heightM[cell] = crownM;
    brightness[cell] = power;
  });
}

/** Trees about `stepM` apart over a plot, each up to `strayM` from its place in the rows. */
function plantRows(ground: Ground, plot: Plot, stepM: number, strayM: number, radiusM: () => number): void {
  const { random } = ground;
  for (let u = stepM / 2 - plot.halfU; u < plot.halfU; u += stepM) {
    for (let v = stepM / 2 - plot.halfV; v < plot.halfV; v += stepM) {
      const at = pointOf(plot, u + random(-strayM, strayM), v + random(-strayM, strayM));
      if (ground.useAt(at) === USE.farm && random() > 0.05) plantTree(ground, at, radiusM());
    }
  }
}

export function plantWood(ground: Ground, plot: Plot): void {
  plantRows(ground, plot, 7.5, 3.5, () => ground.random(4, 6.5));
}

export function plantOrchard(ground: Ground, plot: Plot): void {
  plantRows(ground, plotOf(plot, 0, 0, plot.halfU - 3, plot.halfV - 3), 9, 0.3, () =>
    ground.random(1.7, 2.2),
  );
}

/** Bushes, with gaps and the odd tree, along a plot's left side. */
export function plantHedge(ground: Ground, plot: Plot): void {
  const { random } = ground;
  for (let u = -plot.halfU; u < plot.halfU; u += random() < 0.015 ? 12 : 1.4) {
    const radiusM = random() < 0.04 ? random(3, 5.5) : random(1.1, 1.7);
    const at = pointOf(plot, u, plot.halfV + random(-0.4, 0.4));
    if (ground.useAt(at) === USE.farm) plantTree(ground, at, radiusM);
  }
}
