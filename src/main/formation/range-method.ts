import { PER_PIXEL_TILE_PIXELS } from '../../../kernels/layout.ts';
import { UserError } from '../../shared/errors.ts';
import { SPEED_OF_LIGHT_MPS } from '../../shared/geometry/constants.ts';
import { distance, vec3At } from '../../shared/geometry/vec3.ts';
import { SEMI_MAJOR_AXIS_M } from '../../shared/geometry/wgs84.ts';
import type { FormSettings } from '../../shared/jobs/form.ts';
import type { KernelPlan, TileSize } from '../compute/backend.ts';
import { clearanceM } from './bounds.ts';
import type { Canvas, Locator } from './canvas.ts';
import { floatErrorRad } from './float-error.ts';
import type { Profiles } from './profiles.ts';
import { QUALITY_BUDGETS } from './quality.ts';
import type { Selection } from './selection.ts';

/** Tiles for fitted ranges, fastest first. The fit is weakest down a column, so height goes first. */
const FITTED_TILES: TileSize[] = [
  { width: 32, height: 64 },
  { width: 64, height: 32 },
  { width: 32, height: 32 },
  { width: 64, height: 16 },
  { width: 32, height: 16 },
  { width: 32, height: 8 },
  { width: 16, height: 8 },
];
const PER_PIXEL_TILE: TileSize = { width: 32, height: PER_PIXEL_TILE_PIXELS / 32 };

/** Keeps `mixed` within 100 dB of `double`, with room for float32's own rounding. */
const FINE_PHASE_ERROR_RAD = 6e-6;
/** That accuracy is promised from this range on... */
const ORBITAL_RANGE_M = 100_000;
/** ...and given to any job of so few pixel-pulse pairs that even the slowest kernel takes a moment. */
const CHEAP_PAIRS = 2 ** 25;
const FLOAT32_ROUNDING = 2 ** -24;

/** The extremes of a job's geometry. */
interface Extremes {
  /** Radians for each metre of path, at the top of the band. */
  wavenumber: number;
  binsPerM: number;
  /** The nearest that the transmitter, and the receiver, come to a pixel. */
  nearestM: [number, number];
  farthestM: number;
}

function findExtremes(
  { history: { vectors }, pulses }: Selection,
  profiles: Profiles,
  { panels }: Canvas,
): Extremes {
  const extremes: Extremes = { wavenumber: 0, binsPerM: 0, nearestM: [Infinity, Infinity], farthestM: 0 };
  for (let index = pulses.start; index < pulses.start + pulses.count; index++) {
    extremes.wavenumber = Math.max(
      extremes.wavenumber,
      (2 * Math.PI * vectors.fx2Hz[index]) / SPEED_OF_LIGHT_MPS,
    );
    extremes.binsPerM = Math.max(extremes.binsPerM, profiles.axisOf(index).binsPerS / SPEED_OF_LIGHT_MPS);
    [vec3At(vectors.txM, index), vec3At(vectors.rcvM, index)].forEach((antennaM, leg) => {
      for (const { box } of panels) {
        extremes.nearestM[leg] = Math.min(extremes.nearestM[leg], clearanceM(box, antennaM));
        extremes.farthestM = Math.max(extremes.farthestM, distance(box.centreM, antennaM) + box.radiusM);
      }
    });
  }
  return extremes;
}

/** A bound on the phase error of fitted ranges. kernels/backproject/README.md derives it. */
function fittedErrorRad(tile: TileSize, locate: Locator, extremes: Extremes, radiansPerBin: number): number {
  const halfWidthM = (distance(locate(0, 1), locate(0, 0)) * tile.width) / 2;
  const halfHeightM = (distance(locate(1, 0), locate(0, 0)) * tile.height) / 2;
  const radiusM = Math.hypot(halfWidthM, halfHeightM);
  const reachBins = 2 * (halfWidthM + halfHeightM) * extremes.binsPerM;
  if (reachBins > 100_000) return Infinity;
  let errorRad = 0.3 * FLOAT32_ROUNDING * reachBins * radiansPerBin;
  for (const nearestM of extremes.nearestM) {
    // The nodes of a tile at the image's edge lie beyond its last pixel.
    const rangeM = Math.max(0, nearestM - radiusM);
    const cubicM = (0.0482 * halfHeightM ** 3 * (1 / rangeM + 2 / SEMI_MAJOR_AXIS_M)) / rangeM;
    const quarticM = (0.0625 * halfWidthM ** 4) / rangeM ** 3;
    const roundingM = (2 * FLOAT32_ROUNDING * radiusM ** 2) / rangeM;
    errorRad += extremes.wavenumber * (cubicM + quarticM + roundingM);
  }
  return errorRad;
}

/** Picks the fastest way to find ranges that keeps the promises of `--precision` and `--quality`. */
export function chooseRangeMethod(
  settings: FormSettings,
  selection: Selection,
  profiles: Profiles,
  canvas: Canvas,
): Pick<KernelPlan, 'ranges' | 'tile' | 'slackRad'> {
  const { precision, quality } = settings;
  const { positions } = canvas;
  const budget = QUALITY_BUDGETS[quality];
  if (precision === 'float') {
    const errorRad = floatErrorRad(selection, canvas);
    // Coming on top of an interpolation error that is typically 9 dB inside the promise.
    if (errorRad > 0.93 * 10 ** (-budget.promiseDb / 20)) {
      const { farthestM } = findExtremes(selection, profiles, canvas);
      throw new UserError(
        `--precision float would reach only about ${Math.max(-3, Math.floor(-20 * Math.log10(errorRad)))} dB at a range of ` +
          `${Math.round(farthestM)} m, and --quality ${quality} promises ${budget.promiseDb} dB. Use --precision mixed.`,
      );
    }
    return { ranges: 'narrow', tile: PER_PIXEL_TILE, slackRad: 0 };
  }
  // A table needs the fraction of a bin to carrier accuracy, which only a pixel's own high-precision range gives.
  if (precision === 'mixed' && !settings.phaseLut && typeof positions === 'function') {
    const extremes = findExtremes(selection, profiles, canvas);
    const pixels = canvas.panels.reduce((sum, { region }) => sum + region.width * region.height, 0);
    const cheap = pixels * selection.pulses.count <= CHEAP_PAIRS;
    const fine = cheap || Math.max(...extremes.nearestM) > ORBITAL_RANGE_M;
    const allowedRad = fine ? FINE_PHASE_ERROR_RAD : budget.phaseErrorRad;
    const radiansPerBin = profiles.compression ? Math.PI / budget.oversampling : 2;
    const tile = FITTED_TILES.find(
      (each) => fittedErrorRad(each, positions, extremes, radiansPerBin) <= allowedRad,
    );
    if (tile) return { ranges: 'fitted', tile, slackRad: allowedRad };
  }
  return { ranges: 'wide', tile: PER_PIXEL_TILE, slackRad: 0 };
}
