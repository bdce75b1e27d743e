import { COMPLEX, field } from '../common/simd';
import { PULSE_BYTES } from '../compress/transform';
import { FIRST_BIN, FIRST_OF_ALL, FIRST_OF_ANY, LAST_BIN, LAST_OF_ALL, LAST_OF_ANY } from '../layout';
import { addFitted, adoptBend, fitPhase, settle } from './fitted';
import { addLocated, locate } from './per-pixel';
import { beginTile, endTile } from './tile';

/**
 * Adds a block of pulses to one tile's `sums`.
 *
 * `points` are the tile's nodes if there is a `fit`, else its pixels, as planes of x, y and z: float32 if `narrow`,
 * else float64. `apertures` and `span` are 0 where every pixel uses every pulse; `flat` says that `window` is 1
 * throughout. `phases` is 0 without a phase table.
 */
export function backproject(
  sums: usize,
  points: usize,
  apertures: usize,
  span: usize,
  scratch: usize,
  width: i32,
  height: i32,
  fit: usize,
  narrow: bool,
  window: usize,
  flat: bool,
  pulses: usize,
  firstNumber: i32,
  count: i32,
  profiles: usize,
  rowBins: i32,
  phases: usize,
  phaseEntries: i32,
): void {
  let first = firstNumber,
    last = firstNumber + count - 1;
  if (span != 0) {
    first = max(first, load<i32>(span, 4 * FIRST_OF_ANY));
    last = min(last, load<i32>(span, 4 * LAST_OF_ANY));
  }
  if (first > last) return;
  const pixels = width * height;
  const fitted = !DOUBLE && fit != 0;
  beginTile(scratch, pixels, apertures);
  if (fitted) {
    fitPhase(pulses + usize((first + last) / 2 - firstNumber) * PULSE_BYTES, points, fit, scratch);
    adoptBend(scratch);
  }
  for (let number = first; number <= last; number++) {
    const index = usize(number - firstNumber);
    const pulse = pulses + index * PULSE_BYTES,
      row = profiles + index * usize(rowBins) * COMPLEX;
    if (field(pulse, FIRST_BIN) > field(pulse, LAST_BIN)) continue;
    const unweighted =
      span == 0 ||
      (flat && number >= load<i32>(span, 4 * FIRST_OF_ALL) && number <= load<i32>(span, 4 * LAST_OF_ALL));
    const weights = unweighted ? 0 : window;
    if (fitted) {
      addFitted(pulse, row, points, fit, width, height, number, weights, sums, scratch);
      continue;
    }
    if (!DOUBLE && narrow) locate<f32>(pulse, points, pixels, phases != 0, scratch);
    else locate<f64>(pulse, points, pixels, phases != 0, scratch);
    addLocated(
      row,
      pixels,
      phases == 0 ? 0 : phases + index * usize(phaseEntries) * COMPLEX,
      number,
      weights,
      scratch,
    );
  }
  if (fitted) settle(width, height, sums, scratch);
  else endTile(scratch, pixels, sums);
}
