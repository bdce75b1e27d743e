import { PULSE_FIELDS } from '../../../kernels/layout.ts';
import type { Span } from '../../shared/samples.ts';
import type { Block } from '../compute/backend.ts';
import type { Box } from './bounds.ts';
import type { Plan } from './plan.ts';
import { profileSpan } from './profile-span.ts';
import { writeAxis, writeBand, writeGeometry, writePhaseTable } from './pulse-records.ts';
import { windowTerms, windowTotals, windowWeight } from './windows.ts';

/** Makes the weight of each selected pulse, by number, where every pixel shares one aperture; else 1. */
function sharedWeights({ selection, window, kernels }: Plan): (number: number) => number {
  if (kernels.apertureWindow) return () => 1;
  const terms = windowTerms(window);
  const total = windowTotals(terms)(selection.pulses.count);
  return (number) => windowWeight(terms, number, selection.pulses.count) / total;
}

/**
 * Yields the blocks that reach a panel. `numbers` counts from the first selected pulse, and `done` hears how many of
 * them are finished.
 */
export function* blocksOf(
  plan: Plan,
  box: Box,
  numbers: Span,
  signal: AbortSignal,
  done: (pulses: number) => void,
): Generator<Block> {
  const { selection, profiles, kernels } = plan;
  const { vectors, signal: stored, sgn } = selection.history;
  const weightOf = sharedWeights(plan);
  const start = selection.pulses.start + numbers.start;
  const end = start + numbers.count;

  for (let first = start, next = start; first < end; first = next) {
    signal.throwIfAborted();
    while (next < end && vectors.row[next] - vectors.row[first] < kernels.capacity.rows) next++;
    const count = next - first;
    const firstNumber = first - selection.pulses.start;
    const rows = { start: vectors.row[first], count: vectors.row[next - 1] - vectors.row[first] + 1 };
    const records = new Float64Array(count * PULSE_FIELDS);
    const tableLength = 2 * kernels.phaseEntries;
    const phases = tableLength > 0 ? new Float64Array(count * tableLength) : undefined;
    let bins = 0;
    for (let i = 0; i < count; i++) {
      const index = first + i;
      const record = records.subarray(i * PULSE_FIELDS, (i + 1) * PULSE_FIELDS);
      const span = profileSpan(vectors, profiles, index, box);
      bins = Math.max(bins, span?.bins ?? 0);
      writeGeometry(record, vectors, index, box.centreM);
      writeAxis(record, profiles, index, sgn, span);
      const [band, ...later] = profiles.bandsOf(index);
      writeBand(record, 0, vectors.row[index] - rows.start, {
        ...band,
        scale: band.scale * weightOf(firstNumber + i),
      });
      later.forEach((each, stage) => writeBand(record, stage + 1, i, each));
      if (phases) writePhaseTable(phases.subarray(i * tableLength, (i + 1) * tableLength), record);
    }
    if (bins === 0) continue;
    const finished = next - start;
    yield {
      firstNumber,
      count,
      records,
      bins,
      phases,
      rows: rows.count,
      read: (target) => stored.read(rows, profiles.samples, target),
      done: () => done(finished),
    };
  }
}
