import {
  FIRST_OF_ALL,
  FIRST_OF_ANY,
  LAST_OF_ALL,
  LAST_OF_ANY,
  SPAN_FIELDS,
} from '../../../kernels/layout.ts';
import type { Span } from '../../shared/samples.ts';
import type { Panel } from '../compute/backend.ts';
import type { Dwell } from '../formats/collect.ts';
import type { Locator } from './canvas.ts';
import { lowerBound } from './selection.ts';
import { tileCorner, type Tiling } from './tiling.ts';

export interface PanelApertures extends NonNullable<Panel['apertures']> {
  /** The pulses that any pixel of the panel uses. */
  numbers: Span;
}

/** `lowerBound`, trying first the answer for the pixel before, which is seldom more than a few pulses off. */
function boundNear(timesS: Float64Array, timeS: number, guess: number): number {
  for (let index = guess, tries = 0; tries < 8; tries++) {
    if (index < timesS.length && timesS[index] < timeS) index++;
    else if (index > 0 && timesS[index - 1] >= timeS) index--;
    else return index;
  }
  return lowerBound(timesS, timeS);
}

/** The parabola through three values at -1, 0 and 1. */
function parabola(before: number, middle: number, after: number, u: number): number {
  return middle + u * ((after - before) / 2 + u * ((after + before) / 2 - middle));
}

/** Finds each pixel's own aperture, in float64, as numbers of the pulses whose times are `timesS`. */
export function panelApertures(
  tiling: Tiling,
  locate: Locator,
  dwell: Dwell,
  dwellFraction: number,
  timesS: Float64Array,
): PanelApertures {
  const { region, tile } = tiling;
  const pixels = new Int32Array(2 * tiling.count * tiling.pixels);
  const spans = new Int32Array(tiling.count * SPAN_FIELDS);
  let [panelFirst, panelEnd, first, end] = [timesS.length, 0, 0, 0];

  for (let index = 0; index < tiling.count; index++) {
    const corner = tileCorner(tiling, index);
    const [width, height] = [
      Math.min(tile.width, region.width - corner.x),
      Math.min(tile.height, region.height - corner.y),
    ];
    // Image-area coordinates bend only with the Earth, so parabolas through 3 x 3 points give them to nanometres.
    const [xs, ys] = [Array<number>(), Array<number>()];
    for (let i = 0; i < 9; i++) {
      const row = region.row + corner.y + ((i % 3) * tile.height) / 2;
      [xs[i], ys[i]] = dwell.toAreaM(
        locate(row, region.col + corner.x + (Math.floor(i / 3) * tile.width) / 2),
      );
    }
    let [firstOfAny, endOfAny, firstOfAll, endOfAll] = [timesS.length, 0, 0, timesS.length];
    for (let y = 0; y < height; y++) {
      const v = (2 * y) / tile.height - 1;
      const [x0, x1, x2] = [0, 3, 6].map((i) => parabola(xs[i], xs[i + 1], xs[i + 2], v));
      const [y0, y1, y2] = [0, 3, 6].map((i) => parabola(ys[i], ys[i + 1], ys[i + 2], v));
      for (let x = 0, at = 2 * index * tiling.pixels + y * tile.width; x < width; x++, at++) {
        const u = (2 * x) / tile.width - 1;
        const areaX = parabola(x0, x1, x2, u);
        const areaY = parabola(y0, y1, y2, u);
        const centreS = dwell.centreS(areaX, areaY);
        const halfS = (dwell.lengthS(areaX, areaY) * dwellFraction) / 2;
        first = boundNear(timesS, centreS - halfS, first);
        end = boundNear(timesS, centreS + halfS, end);
        // Both ends are inclusive.
        while (end < timesS.length && timesS[end] === centreS + halfS) end++;
        firstOfAll = Math.max(firstOfAll, first);
        endOfAll = Math.min(endOfAll, end);
        if (end <= first) continue;
        pixels[at] = first;
        pixels[at + tiling.pixels] = end - first;
        firstOfAny = Math.min(firstOfAny, first);
        endOfAny = Math.max(endOfAny, end);
      }
    }
    const span = spans.subarray(index * SPAN_FIELDS);
    [span[FIRST_OF_ANY], span[LAST_OF_ANY]] = [firstOfAny, endOfAny - 1];
    [span[FIRST_OF_ALL], span[LAST_OF_ALL]] = [firstOfAll, endOfAll - 1];
    [panelFirst, panelEnd] = [Math.min(panelFirst, firstOfAny), Math.max(panelEnd, endOfAny)];
  }
  return { pixels, spans, numbers: { start: panelFirst, count: Math.max(0, panelEnd - panelFirst) } };
}
