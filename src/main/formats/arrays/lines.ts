import type { Span } from '../../../shared/samples.ts';
import type { ByteSource } from '../byte-source.ts';
import { decodeNumbers, NUMBER_BYTES, type NumberEncoding } from './numbers.ts';

/** Numbers stored as equal lines, one after another. */
export interface StoredLines extends NumberEncoding {
  source: ByteSource;
  offset: number;
  lineLength: number;
}

const BATCH_BYTES = 2 ** 22;
/** Reading through a gap this small is cheaper than another call. */
const MAX_GAP_BYTES = 2 ** 16;

/**
 * Reads `items` of each of `lines`, in ascending order and a few megabytes at a time. `visit` finds those of
 * its line, counted from `lines.start`, from `values[first]` on.
 */
export async function readLines(
  stored: StoredLines,
  lines: Span,
  items: Span,
  visit: (line: number, values: ArrayLike<number>, first: number) => void,
): Promise<void> {
  const { source, offset, lineLength } = stored;
  const width = NUMBER_BYTES[stored.type];
  const gapBytes = (lineLength - items.count) * width;
  const batchLines = gapBytes > MAX_GAP_BYTES ? 1 : Math.ceil(BATCH_BYTES / (lineLength * width));
  for (let done = 0; done < lines.count; done += batchLines) {
    const count = Math.min(batchLines, lines.count - done);
    const bytes = new Uint8Array(count * lineLength * width - gapBytes);
    await source.readInto(offset + ((lines.start + done) * lineLength + items.start) * width, bytes);
    const values = decodeNumbers(bytes.buffer, stored);
    for (let line = 0; line < count; line++) visit(done + line, values, line * lineLength);
  }
}
