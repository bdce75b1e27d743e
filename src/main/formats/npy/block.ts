import type { Span } from '../../../shared/samples.ts';
import { readLines } from '../arrays/lines.ts';
import type { Floats } from '../arrays/numbers.ts';
import type { ByteSource } from '../byte-source.ts';
import { isComplex, partType } from './dtype.ts';
import type { NpyHeader } from './read.ts';

const scaled = ({ start, count }: Span, factor: number): Span => ({
  start: start * factor,
  count: count * factor,
});

/**
 * Copies `rows` x `cols` of an array of up to three dimensions to `target` in C order, whatever the stored
 * order. Missing dimensions count as 1, the third is taken whole, and complex values are interleaved.
 */
export async function readNpyBlock(
  source: ByteSource,
  header: NpyHeader,
  rows: Span,
  cols: Span,
  target: Floats,
): Promise<void> {
  const [height = 1, width = 1, depth = 1] = header.shape;
  const parts = isComplex(header.dtype) ? 2 : 1;
  const stored = {
    source,
    offset: header.dataOffset,
    type: partType(header.dtype),
    bigEndian: header.bigEndian,
  };
  const pixelLength = depth * parts;
  const rowLength = cols.count * pixelLength;

  if (!header.fortranOrder) {
    const lineLength = width * pixelLength;
    await readLines({ ...stored, lineLength }, rows, scaled(cols, pixelLength), (row, values, first) => {
      for (let i = 0; i < rowLength; i++) target[row * rowLength + i] = values[first + i];
    });
    return;
  }
  const lineLength = height * parts;
  for (let plane = 0; plane < depth; plane++) {
    const lines = { start: plane * width + cols.start, count: cols.count };
    await readLines({ ...stored, lineLength }, lines, scaled(rows, parts), (col, values, first) => {
      for (let row = 0, to = col * pixelLength + plane * parts; row < rows.count; row++, to += rowLength) {
        for (let part = 0; part < parts; part++) target[to + part] = values[first + row * parts + part];
      }
    });
  }
}
