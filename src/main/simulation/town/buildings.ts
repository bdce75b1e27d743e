import { fromDb, USE, type Ground } from './ground.ts';
import { plotOf, pointOf, turned, type Plot, type Point, type Pose } from './shapes.ts';

export interface Storeys {
  eavesM: number;
  /** The rise of the roof for each metre in from its long sides. */
  pitch: number;
  /** The spacing of ribs across the roof, if it has them. */
  ribsM?: number;
}

/** A wall and the ground make a corner reflector, which is brightest when it is square to the radar. */
function wallPower({ toRadar }: Ground, normal: Point): number {
  return fromDb(-15) + fromDb(-5) * (normal[0] * toRadar[0] + normal[1] * toRadar[1]) ** 6;
}

/** Raises a building, unless its plot touches water, a road or another building. Says whether it did. */
export function build(ground: Ground, plot: Plot, { eavesM, pitch, ribsM = Infinity }: Storeys): boolean {
  const { random, use } = ground;
  let cellsTaken = 0;
  ground.paint(plot, (cell) => (cellsTaken += Number(use[cell] > USE.garden)));
  if (cellsTaken > 0) return false;

  const roof = fromDb(pitch > 0.3 ? random(-16, -11) : random(-21, -15));
  const [endWall, sideWall] = [plot, turned(plot)].map(
    ({ ahead }) => wallPower(ground, ahead) * random(0.5, 1.5),
  );
  ground.paint(plot, (cell, u, v) => {
    const [fromEndM, fromSideM] = [plot.halfU - Math.abs(u), plot.halfV - Math.abs(v)];
    const isRib = (u + plot.halfU) % ribsM < 1 || Math.min(fromEndM, fromSideM) < 0.8;
    ground.heightM[cell] = eavesM + pitch * fromSideM;
    ground.brightness[cell] = isRib ? fromDb(-6) : roof;
    ground.wall[cell] = (fromEndM < fromSideM ? endWall : sideWall) * random(0.4, 1.6);
    use[cell] = USE.building;
  });
  // Chimneys, vents and aerials.
  for (let areaM2 = random(0, 120); areaM2 < 4 * plot.halfU * plot.halfV; areaM2 += 220) {
    const at = pointOf(plot, plot.halfU * random(-1, 1), plot.halfV * random(-1, 1));
    ground.glint(at, eavesM + 1, random(-6, 6));
  }
  return true;
}

export function buildHouse(ground: Ground, pose: Pose): void {
  const { random } = ground;
  const plot = plotOf(pose, 0, random(-1.5, 1.5), random(5, 7), random(3.8, 5));
  build(ground, plot, { eavesM: random(3.5, 6.5), pitch: random(0.5, 0.8) });
}

/** A round storage tank with a railed rim. */
export function buildTank(ground: Ground, at: Point, radiusM: number, heightM: number): void {
  ground.paintDisc(at, radiusM, (cell, outward) => {
    ground.heightM[cell] = heightM;
    ground.brightness[cell] = fromDb(outward > 0.8 ? -2 : -22);
    ground.wall[cell] = fromDb(-11);
    ground.use[cell] = USE.building;
  });
}

/** An open lattice, which casts no shadow: four legs that taper to a point, and two cross-arms. */
export function buildPylon(ground: Ground, pose: Pose): void {
  const topM = 32;
  for (let upM = 0; upM < topM; upM += 2.5) {
    const halfM = 3.5 * (1 - upM / topM);
    for (const u of [-halfM, halfM]) {
      for (const v of [-halfM, halfM])
        ground.glint(pointOf(pose, u, v), upM, upM === 0 ? 6 : ground.random(-12, -2));
    }
  }
  for (const upM of [21, 27]) for (let v = -7; v <= 7; v++) ground.glint(pointOf(pose, 0, v), upM, -5);
}
