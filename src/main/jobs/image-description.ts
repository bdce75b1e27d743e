import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import manifest from '../../../package.json' with { type: 'json' };
import { gridCorners, pixelLocator, type Grid } from '../../shared/geometry/grid.ts';
import { vec3At } from '../../shared/geometry/vec3.ts';
import { ecefToGeodetic, enuToGeodetic } from '../../shared/geometry/wgs84.ts';
import type { Backend } from '../compute/backend.ts';
import type { Collect } from '../formats/collect.ts';
import { couplingShiftCells } from '../formation/layout.ts';
import type { Plan } from '../formation/plan.ts';
import { apertureAt, bandHz, type Selection } from '../formation/selection.ts';
import { lookBearingDeg, nominalResolution, probesOf } from '../formation/spectrum.ts';

/** Vectors recorded of the track. They outline a smooth one, and miss the wander of a rough one. */
const TRACK_POINTS = 65;

function describeGrid(grid: Grid, selection: Selection): object {
  const { frame, vectors } = selection.history;
  const { surface } = grid;
  const middleM = pixelLocator(grid)((grid.height - 1) / 2, (grid.width - 1) / 2);
  const corners = gridCorners(grid).map((positionM) => {
    const { start, count } = apertureAt(selection, positionM);
    return {
      positionM,
      place: frame && enuToGeodetic(frame, positionM),
      vectors: count > 0 ? [vectors.row[start], vectors.row[start + count - 1]] : null,
    };
  });
  return {
    ...grid,
    surface: surface.kind === 'plane' ? surface : { kind: surface.kind, heightM: surface.heightM },
    corners,
    resolution: nominalResolution(selection, middleM),
    lookBearingDeg: lookBearingDeg(selection, middleM),
  };
}

function describeTrack(selection: Selection): object[] {
  const { vectors } = selection.history;
  return probesOf(selection.pulses, TRACK_POINTS).map((index) => ({
    vector: vectors.row[index],
    timeS: vectors.timeS?.[index],
    txM: vec3At(vectors.txM, index),
    rcvM: vec3At(vectors.rcvM, index),
    referencePathM: vectors.referencePathM[index],
    bandHz: bandHz(selection, index),
  }));
}

/** The sidecar of a complex image. docs/formats.md describes it. Inputs go by name alone, as it may be passed on. */
export async function describeImage(
  collect: Collect,
  channel: string,
  plan: Plan,
  backend: Backend,
  notices: string[],
): Promise<object> {
  const { selection, pixels, settings, width, height } = plan;
  const { frame, sgn, declaredSgn, domain } = selection.history;
  const inputs = [];
  for (const path of collect.paths) inputs.push({ name: basename(path), bytes: (await stat(path)).size });
  return {
    format: 'echoform-image',
    version: 1,
    width,
    height,
    basebanded: false,
    frame: frame ? { ...frame, origin: ecefToGeodetic(frame.originEcefM) } : null,
    grid: pixels.grid ? describeGrid(pixels.grid, selection) : null,
    geometry: {
      domain,
      sgn,
      declaredSgn,
      pulses: selection.pulses.count,
      dwellFraction: selection.history.dwell && selection.dwellFraction,
      uncorrectedCouplingCells: couplingShiftCells(plan) ?? 0,
      track: describeTrack(selection),
    },
    provenance: {
      software: `echoform ${manifest.version}`,
      inputs,
      format: collect.format,
      ...collect.identity,
      channel,
      settings: { ...settings, window: plan.window },
      algorithm: 'direct',
      backend: backend.kind,
      device: backend.name,
      notices,
    },
  };
}
