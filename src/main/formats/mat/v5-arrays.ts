import { damaged, requireAtMost } from '../arrays/damage.ts';
import { readLines, type StoredLines } from '../arrays/lines.ts';
import { NUMBER_BYTES, product, type NumberType } from '../arrays/numbers.ts';
import {
  encodingOf,
  MI_MATRIX,
  readChild,
  readCounts,
  readDescription,
  type Element,
} from './v5-elements.ts';
import { EMPTY_ARRAY, type MatEntry, type MatNumeric, type MatValue } from './values.ts';

/** The most variables in a file, and fields in a struct. */
export const MAX_ENTRIES = 65_536;

const STRUCT_CLASS = 2;
/** Strings, tables and other `classdef` objects. They alone have no dimensions. */
const OPAQUE_CLASS = 17;
const NUMERIC_CLASSES: Partial<Record<number, NumberType>> = {
  6: 'float64',
  7: 'float32',
  8: 'int8',
  9: 'uint8',
  10: 'int16',
  11: 'uint16',
  12: 'int32',
  13: 'uint32',
  14: 'int64',
  15: 'uint64',
};
const COMPLEX_FLAG = 0x800;

interface ArrayHeader {
  matrix: Element;
  name: string;
  classId: number;
  complex: boolean;
  dims: number[];
  /** Where the class's own elements start. */
  bodyOffset: number;
}

const nameIn = (bytes: Uint8Array): string => new TextDecoder().decode(bytes).split('\0', 1)[0];

function requireMatrix({ source, dataType }: Element): void {
  if (dataType !== MI_MATRIX) {
    throw damaged(source.path, `an element of type ${dataType} stands where an array belongs`);
  }
}

/** Absent for an empty element, which stands for `[]`. */
export async function readArrayHeader(matrix: Element): Promise<ArrayHeader | undefined> {
  requireMatrix(matrix);
  if (matrix.size === 0) return undefined;
  let element = await readChild(matrix, matrix.offset);
  const [flags] = await readCounts(element, 1);
  const classId = flags & 0xff;
  let dims = [1, 1];
  if (classId !== OPAQUE_CLASS) {
    element = await readChild(matrix, element.next);
    dims = await readCounts(element, 1);
  }
  element = await readChild(matrix, element.next);
  const name = nameIn(await readDescription(element));
  return { matrix, name, classId, complex: (flags & COMPLEX_FLAG) !== 0, dims, bodyOffset: element.next };
}

async function loadNumeric(header: ArrayHeader, type: NumberType): Promise<MatNumeric> {
  const { matrix, dims, complex } = header;
  const { source } = matrix;
  const partCount = complex ? 2 : 1;
  const parts: StoredLines[] = [];
  for (let at = header.bodyOffset; parts.length < partCount;) {
    const element = await readChild(matrix, at);
    const encoding = encodingOf(element);
    const count = element.size / NUMBER_BYTES[encoding.type];
    if (count !== product(dims))
      throw damaged(source.path, `a ${dims.join(' x ')} array holds ${count} values`);
    parts.push({ ...encoding, source, offset: element.offset, lineLength: dims[0] });
    at = element.next;
  }
  return {
    kind: 'numeric',
    dims,
    type,
    complex,
    async read(columns, rows, target) {
      for (const [part, stored] of parts.entries()) {
        await readLines(stored, columns, rows, (column, values, first) => {
          const start = column * rows.count * partCount + part;
          for (let row = 0; row < rows.count; row++) target[start + row * partCount] = values[first + row];
        });
      }
    },
  };
}

async function* fieldsOf({ matrix, dims, bodyOffset }: ArrayHeader): AsyncGenerator<MatEntry> {
  const { path } = matrix.source;
  const lengthElement = await readChild(matrix, bodyOffset);
  const [nameBytes] = await readCounts(lengthElement, 1);
  const namesElement = await readChild(matrix, lengthElement.next);
  const names = await readDescription(namesElement);
  if (names.length === 0 || product(dims) === 0) return;
  const count = names.length / nameBytes;
  if (!Number.isInteger(count)) throw damaged(path, "a struct's field names have the wrong length");
  requireAtMost(path, 'a struct', count, 'fields', MAX_ENTRIES);
  for (let index = 0, at = namesElement.next; index < count; index++) {
    const field = await readChild(matrix, at);
    requireMatrix(field);
    yield {
      name: nameIn(names.subarray(index * nameBytes, (index + 1) * nameBytes)),
      load: () => loadArray(field),
    };
    at = field.next;
  }
}

export async function loadArray(matrix: Element): Promise<MatValue> {
  const header = await readArrayHeader(matrix);
  if (!header) return EMPTY_ARRAY;
  if (header.classId === STRUCT_CLASS)
    return { kind: 'struct', dims: header.dims, fields: () => fieldsOf(header) };
  const type = NUMERIC_CLASSES[header.classId];
  return type ? loadNumeric(header, type) : { kind: 'other' };
}
