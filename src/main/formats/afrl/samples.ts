import { FileError } from '../../../shared/errors.ts';
import type { Span } from '../../../shared/samples.ts';
import { widenToComplex } from '../arrays/blocks.ts';
import type { Floats } from '../arrays/numbers.ts';
import { openMat } from '../mat/open.ts';
import type { MatFile, MatNumeric } from '../mat/values.ts';
import type { Rows } from './rows.ts';
import { findData, loadNumericField, type Segment } from './segment.ts';

async function findSamples({ path, band, pulses }: Segment, file: MatFile): Promise<MatNumeric> {
  for await (const field of (await findData(file))?.fields() ?? []) {
    if (field.name !== 'fp') continue;
    const fp = await loadNumericField(path, field);
    if (fp.dims[0] === band.samples && fp.dims[1] === pulses) return fp;
  }
  throw new FileError(path, 'changed while it was being read');
}

function reverseLines(values: Floats, lineLength: number): void {
  values.reverse();
  for (let start = 0; start < values.length; start += lineLength)
    values.subarray(start, start + lineLength).reverse();
}

/** Reads rows from whichever files hold them, keeping one file open at a time. */
export class SampleReader {
  readonly #rows: Rows;
  /** The files whose pulses are not read in their stored order, as in a clockwise pass. */
  readonly #reordered = new Set<Segment>();
  #open?: { segment: Segment; file: MatFile; fp: MatNumeric };

  constructor(rows: Rows) {
    this.#rows = rows;
    const { segments, pulses, usable } = rows;
    for (const row of usable.subarray(1)) {
      if (segments[row] === segments[row - 1] && pulses[row] < pulses[row - 1])
        this.#reordered.add(segments[row]);
    }
  }

  async read(rows: Span, samples: Span, target: Floats): Promise<void> {
    const { segments, pulses } = this.#rows;
    const rowLength = 2 * samples.count;
    for (let done = 0; done < rows.count;) {
      // Take the longest run of rows that are neighbours in one file, forwards or backwards.
      const row = rows.start + done;
      const step = pulses[row + 1] < pulses[row] ? -1 : 1;
      const continues = (i: number) =>
        segments[row + i] === segments[row] && pulses[row + i] === pulses[row] + i * step;
      let count = 1;
      while (done + count < rows.count && continues(count)) count++;

      const fp = await this.#samplesOf(segments[row]);
      const run = target.subarray(done * rowLength, (done + count) * rowLength);
      await fp.read({ start: Math.min(pulses[row], pulses[row + count - 1]), count }, samples, run);
      if (!fp.complex) widenToComplex(run, count * samples.count);
      if (step < 0) reverseLines(run, rowLength);
      done += count;
    }
  }

  async close(): Promise<void> {
    const file = this.#open?.file;
    this.#open = undefined;
    await file?.close();
  }

  async #samplesOf(segment: Segment): Promise<MatNumeric> {
    if (this.#open?.segment === segment) return this.#open.fp;
    await this.close();
    const file = await openMat(segment.path, this.#reordered.has(segment) ? 'random' : 'ascending');
    try {
      this.#open = { segment, file, fp: await findSamples(segment, file) };
      return this.#open.fp;
    } catch (error) {
      await file.close();
      throw error;
    }
  }
}
