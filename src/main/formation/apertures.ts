import {
  FIRST_OF_ALL,
  FIRST_OF_ANY,
  LAST_OF_ALL,
  LAST_OF_ANY,
  SPAN_FIELDS,
} from '../../../kernels/layout.ts';
import type { Span } from '../../shared/samples.ts';
import type { Panel, TileSize } from '../compute/backend.ts';
import type { Dwell } from '../formats/collect.ts';
import type { Locator } from './canvas.ts';
import { lowerBound } from './selection.ts';
import { tileCorner, type Tiling } from './tiling.ts';

export interface PanelApertures extends NonNullable<Panel['apertures']> {
  /** The pulses that any pixel of the panel uses. */
  numbers: Span;
}

/** `lowerBound`, by walking from where even pulse intervals would put the answer, given that of the pixel before. */
function boundNear(timesS: Float64Array, pulsesPerS: number, timeS: number, before: number): number {
  const last = timesS.length - 1;
  const known = Math.min(before, last);
  let index = Math.max(0, Math.min(last, known + Math.ceil((timeS - timesS[known]) * pulsesPerS))) | 0;
  for (let tries = 0; tries < 8; tries++) {
    if (index <= last && timesS[index] < timeS) index++;
    else if (index > 0 && timesS[index - 1] >= timeS) index--;
    else return index;
  }
  return lowerBound(timesS, timeS);
}

/** The parabola through three values at -1, 0 and 1. */
function parabola(before: number, middle: number, after: number, u: number): number {
  return middle + u * ((after - before) / 2 + u * ((after + before) / 2 - middle));
}

/** Which pulses image which point. */
export interface Timing {
  dwell: Dwell;
  dwellFraction: number;
  /** Those of the selected pulses, whose indices are their numbers. */
  timesS: Float64Array;
}

/** Fills one tile's planes and span record. `xs` and `ys` are its image-area coordinates at 3 x 3 points, by column. */
function fillTile(
  { dwell, dwellFraction, timesS }: Timing,
  tile: TileSize,
  used: TileSize,
  xs: number[],
  ys: number[],
  planes: Int32Array,
  span: Int32Array,
): void {
  const pulsesPerS = (timesS.length - 1) / (timesS[timesS.length - 1] - timesS[0]);
  const counts = tile.width * tile.height;
  let firstOfAny = timesS.length;
  let endOfAny = 0;
  let firstOfAll = 0;
  let endOfAll = timesS.length;
  let first = 0;
  let end = 0;
  for (let y = 0; y < used.height; y++) {
    const v = (2 * y) / tile.height - 1;
    const rowXs = [0, 3, 6].map((i) => parabola(xs[i], xs[i + 1], xs[i + 2], v));
    const rowYs = [0, 3, 6].map((i) => parabola(ys[i], ys[i + 1], ys[i + 2], v));
    for (let x = 0, at = y * tile.width; x < used.width; x++, at++) {
      const u = (2 * x) / tile.width - 1;
      const areaX = parabola(rowXs[0], rowXs[1], rowXs[2], u);
      const areaY = parabola(rowYs[0], rowYs[1], rowYs[2], u);
      const centreS = dwell.centreS(areaX, areaY);
      const halfS = (dwell.lengthS(areaX, areaY) * dwellFraction) / 2;
      first = boundNear(timesS, pulsesPerS, centreS - halfS, first);
      end = boundNear(timesS, pulsesPerS, centreS + halfS, end);
      // Both ends are inclusive.
      while (end < timesS.length && timesS[end] === centreS + halfS) end++;
      firstOfAll = Math.max(firstOfAll, first);
      endOfAll = Math.min(endOfAll, end);
      if (end <= first) continue;
      planes[at] = first;
      planes[at + counts] = end - first;
      firstOfAny = Math.min(firstOfAny, first);
      endOfAny = Math.max(endOfAny, end);
    }
  }
  span[FIRST_OF_ANY] = firstOfAny;
  span[LAST_OF_ANY] = endOfAny - 1;
  span[FIRST_OF_ALL] = firstOfAll;
  span[LAST_OF_ALL] = endOfAll - 1;
}

/** Finds each pixel's own aperture, in float64. */
export function panelApertures(tiling: Tiling, locate: Locator, timing: Timing): PanelApertures {
  const { region, tile } = tiling;
  const pixels = new Int32Array(2 * tiling.count * tiling.pixels);
  const spans = new Int32Array(tiling.count * SPAN_FIELDS);
  let [first, last] = [timing.timesS.length, -1];
  for (let index = 0; index < tiling.count; index++) {
    const corner = tileCorner(tiling, index);
    const used = {
      width: Math.min(tile.width, region.width - corner.x),
      height: Math.min(tile.height, region.height - corner.y),
    };
    // Image-area coordinates bend only with the Earth, so parabolas through 3 x 3 points give them to nanometres.
    const points = [0, 0.5, 1].flatMap((across) =>
      [0, 0.5, 1].map((down) =>
        timing.dwell.toAreaM(
          locate(region.row + corner.y + down * tile.height, region.col + corner.x + across * tile.width),
        ),
      ),
    );
    const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
    const span = spans.subarray(index * SPAN_FIELDS);
    fillTile(timing, tile, used, xs, ys, pixels.subarray(2 * index * tiling.pixels), span);
    [first, last] = [Math.min(first, span[FIRST_OF_ANY]), Math.max(last, span[LAST_OF_ANY])];
  }
  return { pixels, spans, numbers: { start: first, count: Math.max(0, last + 1 - first) } };
}
