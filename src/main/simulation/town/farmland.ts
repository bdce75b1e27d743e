import { fromDb, type Ground } from './ground.ts';
import { apartM, plotOf, poseAt, turned, type Plot, type Point } from './shapes.ts';
import { plantHedge, plantOrchard, plantWood } from './trees.ts';

/** Fields near these places are woods and an orchard, so that every seed has both. */
const WOODS: Point[] = [
  [290, 290],
  [-300, -320],
];
const ORCHARD: Point = [130, -270];

/** Cuts a plot across its length, again and again, into fields. */
function divide(ground: Ground, whole: Plot): Plot[] {
  const plot = whole.halfU >= whole.halfV ? whole : turned(whole);
  const { halfU, halfV } = plot;
  if (apartM(plot.at, [0, 0]) > ground.radiusM + halfU + halfV) return [];
  if (halfU < ground.random(45, 95)) return [plot];
  const cutU = halfU * ground.random(-0.35, 0.35);
  return [-1, 1].flatMap((end) =>
    divide(ground, plotOf(plot, (cutU + end * halfU) / 2, 0, (halfU - end * cutU) / 2, halfV)),
  );
}

function sow(ground: Ground, field: Plot): void {
  const { random, brightness } = ground;
  const power = fromDb(random(-20, -9.5));
  const furrowDepth = random() < 0.55 ? random(0.65, 1) : 0;
  const furrowsPerM = 1 / random(5, 10);
  const tramlinesPerM = furrowDepth === 0 && random() < 0.6 ? 1 / random(14, 20) : 0;
  const margin = fromDb(-11);
  ground.paint(field, (cell, u, v) => {
    const [fromEndM, fromSideM] = [field.halfU - Math.abs(u), field.halfV - Math.abs(v)];
    // The plough turns on the headland, so its furrows there run the other way.
    const acrossM = fromEndM < 9 ? fromEndM : v + field.halfV;
    const furrow = 1 + furrowDepth * (4 * Math.abs(((acrossM * furrowsPerM) % 1) - 0.5) - 1);
    const tramline = (acrossM * tramlinesPerM) % 1 > 0.86 ? 0.25 : 1;
    const soil = 1 + 0.35 * ground.noise(cell, 37) + 0.2 * ground.noise(cell, 9);
    brightness[cell] = Math.min(fromEndM, fromSideM) < 1 ? margin : power * furrow * tramline * soil;
  });
}

/** Covers the ground with fields, and returns them. */
export function layFields(ground: Ground): Plot[] {
  const halfM = Math.max(ground.radiusM, 800);
  const fields = divide(ground, plotOf(poseAt([0, 0], ground.random(28, 40)), 0, 0, halfM, halfM));
  for (const field of fields) sow(ground, field);
  return fields;
}

/** Comes after the building work, so that trees keep clear of it. */
export function plantFarmland(ground: Ground, fields: readonly Plot[]): void {
  const [orchard] = fields.toSorted((a, b) => apartM(a.at, ORCHARD) - apartM(b.at, ORCHARD));
  for (const field of fields) {
    const isRemote = apartM(field.at, [0, 0]) > 500;
    if (field === orchard) plantOrchard(ground, field);
    else if (WOODS.some((wood) => apartM(field.at, wood) < 115) || (isRemote && ground.random() < 0.15)) {
      plantWood(ground, field);
    } else for (const edge of [field, turned(field)]) if (ground.random() < 0.55) plantHedge(ground, edge);
  }
}
