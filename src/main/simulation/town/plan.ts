import { build, buildHouse, buildPylon } from './buildings.ts';
import { buildChurch, buildFlats, buildSuburb, buildTerraces, buildWorks, layBlock } from './districts.ts';
import { layFields, plantFarmland } from './farmland.ts';
import { USE, type Ground } from './ground.ts';
import { dressRiver, layRiver } from './river.ts';
import { layHighway } from './roads.ts';
import { apartM, plotOf, pointOf, poseAt, posesAlong, type Plot, type Pose } from './shapes.ts';
import { plantTree } from './trees.ts';

const BLOCK_M = { u: 84, v: 62 };
const TOWN_RADIUS_M = 185;
/** The high street runs straight for this far each way from the crossroads. */
const STRAIGHT_M = 170;

/** The blocks about the crossroads, nearest first, out to a ragged edge that keeps back from the river. */
function blocksAbout(ground: Ground, crossroads: Pose, river: readonly Plot[]): Plot[] {
  const offsets = [-3.5, -2.5, -1.5, -0.5, 0.5, 1.5, 2.5, 3.5];
  const outM = ({ at }: Plot): number => apartM(at, crossroads.at);
  return offsets
    .flatMap((u) =>
      offsets.map((v) => plotOf(crossroads, u * BLOCK_M.u, v * BLOCK_M.v, BLOCK_M.u / 2, BLOCK_M.v / 2)),
    )
    .filter((block) => outM(block) < TOWN_RADIUS_M * ground.random(0.8, 1.15))
    .filter((block) => river.every(({ at }) => apartM(at, block.at) > 72))
    .sort((a, b) => outM(a) - outM(b));
}

/** How far a road has curved aside, `alongM` from the crossroads. */
function bendM(alongM: number): number {
  return 90 * (1 - Math.cos(Math.max(Math.abs(alongM) - STRAIGHT_M, 0) / 170));
}

/** Houses, barns and trees strung along a road. */
function settle(ground: Ground, road: readonly Pose[]): void {
  const { random } = ground;
  road.forEach((pose, index) => {
    const side = random() < 0.5 ? -1 : 1;
    if (ground.useAt(pointOf(pose, 0, 16 * side)) !== USE.farm) return;
    if (random() < 0.05) {
      buildHouse(ground, plotOf(pose, 0, 16 * side, 0, 0));
      if (random() < 0.4) build(ground, plotOf(pose, 5, 36 * side, 12, 6), { eavesM: 5, pitch: 0.35 });
    } else if (index % 4 === 0 && Math.sin(index / 19) > 0.2) {
      plantTree(ground, pointOf(pose, 0, -9), random(2.5, 3.8));
    }
  });
}

/** Draws a small town on a river, in farmland. The plan is fixed in metres, and the seed varies everything in it. */
export function drawTown(ground: Ground): void {
  const crossroads = poseAt([-95, 85], ground.random(17, 24));
  const works = plotOf(crossroads, 288, -88, 0, 0);

  const fields = layFields(ground);
  const river = layRiver(ground);
  const blocks = blocksAbout(ground, crossroads, river);
  for (const block of blocks) layBlock(ground, block);
  const roads = [
    layHighway(
      ground,
      (alongM) => pointOf(crossroads, -0.5 * Math.sign(alongM) * bendM(alongM), alongM),
      5.5,
    ),
    layHighway(ground, (alongM) => pointOf(crossroads, alongM, -0.3 * bendM(alongM)), 4.5),
  ];

  const inner = [buildTerraces, buildChurch, buildTerraces, buildTerraces, buildTerraces, buildFlats];
  blocks.forEach((block, rank) => (rank < inner.length ? inner[rank] : buildSuburb)(ground, block));
  buildWorks(ground, works);
  for (const road of roads) settle(ground, road);
  for (const pose of posesAlong((eastM) => [eastM, -305 - 0.13 * eastM], ground.radiusM, 150)) {
    if (ground.useAt(pose.at) === USE.farm) buildPylon(ground, pose);
  }

  dressRiver(ground, river);
  plantFarmland(ground, fields);
}
