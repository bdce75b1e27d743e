import type { Span } from '../../../shared/samples.ts';
import type { Signal } from '../collect.ts';
import type { Floats } from './numbers.ts';

/** Copies `items` of each of `lines` to the start of `target`, line after line. */
export type BlockReader = (lines: Span, items: Span, target: Floats) => Promise<void>;

const MAX_BAND_BYTES = 2 ** 26;

/**
 * Serves small blocks from one remembered band of lines, for layouts in which a few lines cost as much to read
 * as many. Each item has `parts` numbers. A band has `bandLines` lines where memory allows.
 */
export function banded(read: BlockReader, lineCount: number, parts: number, bandLines: number): BlockReader {
  let band: { key: string; values: Floats } | undefined;
  return async (lines, items, target) => {
    const length = items.count * parts;
    const height = Math.min(bandLines, Math.ceil(MAX_BAND_BYTES / (length * target.BYTES_PER_ELEMENT)));
    const end = lines.start + lines.count;
    for (let start = lines.start - (lines.start % height); start < end; start += height) {
      const count = Math.min(height, lineCount - start);
      const key = [start, items.start, items.count, target.BYTES_PER_ELEMENT].join();
      if (band?.key !== key) {
        const values = new (target instanceof Float32Array ? Float32Array : Float64Array)(count * length);
        await read({ start, count }, items, values);
        band = { key, values };
      }
      const from = Math.max(start, lines.start);
      const to = Math.min(start + count, end);
      target.set(
        band.values.subarray((from - start) * length, (to - start) * length),
        (from - lines.start) * length,
      );
    }
  };
}

/** Turns the `count` real numbers at the start of `values` into complex ones, in place. */
export function widenToComplex(values: Floats, count: number): void {
  for (let i = count - 1; i >= 0; i--) {
    values[2 * i] = values[i];
    values[2 * i + 1] = 0;
  }
}

/** The signal whose rows are the lines of complex items that `read` gives. */
export function signalOf(type: 'float32' | 'float64', sampleCount: number, read: BlockReader): Signal {
  const Parts: new (buffer: ArrayBufferLike, byteOffset: number, length: number) => Floats =
    type === 'float32' ? Float32Array : Float64Array;
  const partBytes = type === 'float32' ? 4 : 8;
  return {
    encoding: { type, bigEndian: false },
    sampleCount,
    async read(rows, samples, target) {
      const length = 2 * rows.count * samples.count;
      if (length === 0) return;
      const aligned = target.byteOffset % partBytes === 0 ? target : new Uint8Array(length * partBytes);
      await read(rows, samples, new Parts(aligned.buffer, aligned.byteOffset, length));
      if (aligned !== target) target.set(aligned);
    },
  };
}
