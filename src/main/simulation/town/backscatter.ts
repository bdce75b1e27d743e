import { CELLS_PER_RESOLUTION, type Raster } from '../raster-echo.ts';
import { fromDb, type Ground } from './ground.ts';

/** Stands for the receiver's noise, so that shadows are not perfectly empty. */
const FLOOR_POWER = fromDb(-31);
/** A step up of this much at a building's edge is a wall. */
const LOWEST_WALL_M = 1.5;
/** A wall's own echo, beside its double bounce. */
const FACADE_SHARE = 0.22;

/** Adds `power` evenly to `line` between two fractional positions. */
function smear(line: Float32Array, from: number, to: number, power: number): void {
  const steps = Math.max(Math.ceil(to - from), 1);
  for (let step = 0; step < steps; step++) {
    const at = to - ((to - from) * step) / steps;
    const col = at | 0;
    if (col + 1 >= line.length) continue;
    line[col] += (power / steps) * (col + 1 - at);
    line[col + 1] += (power / steps) * (at - col);
  }
}

/**
 * Follows one line of cells away from the radar. Each lit surface adds diffuse power to `line` where its range puts
 * it, which is nearer than it stands if it is raised. A wall with a lit foot also adds a glint there.
 */
function illuminate(ground: Ground, row: number, line: Float32Array): void {
  const { side, cellM, heightM, brightness, wall, glints } = ground;
  const [sin, cos] = [Math.sin(ground.grazeRad), Math.cos(ground.grazeRad)];
  const layoverCellsPerM = sin / cos / cellM;
  let shadowM = 0;
  let beforeM = 0;
  for (let col = side - 1; col >= 0; col--) {
    const cell = row * side + col;
    const topM = heightM[cell];
    shadowM -= (cellM * sin) / cos;
    if (topM >= shadowM) {
      const litFromM = Math.min(Math.max(shadowM, beforeM), topM);
      const riseM = topM - litFromM;
      let power: number;
      if (wall[cell] > 0 && riseM > LOWEST_WALL_M) {
        power = FACADE_SHARE * wall[cell] * riseM;
        if (beforeM === 0 && shadowM < LOWEST_WALL_M) glints[cell] += wall[cell] * riseM;
      } else {
        // Lambert's law: the cell's area times the squared cosine of its incidence, 1 on the level.
        const slope = (topM > beforeM ? riseM : topM - beforeM) / cellM;
        power = (brightness[cell] * (1 + (slope * cos) / sin) ** 2) / Math.sqrt(1 + slope * slope);
      }
      smear(line, col + litFromM * layoverCellsPerM, col + topM * layoverCellsPerM, power);
      shadowM = topM;
    }
    beforeM = topM;
  }
}

/** What the radar sees of `ground`, as scatterers on the level: speckle for rough surfaces, and steady glints. */
export function backscatter(ground: Ground): Raster {
  const { side, cellM, glints, random } = ground;
  const parts = new Float32Array(2 * side * side);
  const line = new Float32Array(side);
  // Each part is uniform with half the cell's power; the many cells under one sample make their sum Gaussian.
  const spread = Math.sqrt(1.5) / CELLS_PER_RESOLUTION;
  for (let row = 0; row < side; row++) {
    illuminate(ground, row, line.fill(FLOOR_POWER));
    for (let col = 0, cell = row * side; col < side; col++, cell++) {
      const amplitude = spread * Math.sqrt(line[col]);
      parts[2 * cell] = amplitude * random(-1, 1) + Math.sqrt(glints[cell]);
      parts[2 * cell + 1] = amplitude * random(-1, 1);
    }
  }
  return { side, cellM, parts };
}
