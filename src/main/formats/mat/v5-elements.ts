/** The tagged data elements of "MAT-File Format" (MathWorks), chapter 1. */
import { damaged } from '../arrays/damage.ts';
import { decodeNumbers, NUMBER_BYTES, type NumberEncoding, type NumberType } from '../arrays/numbers.ts';
import { readBytes, type ByteSource } from '../byte-source.ts';

export const MI_MATRIX = 14;
export const MI_COMPRESSED = 15;
export const TAG_BYTES = 8;

const NUMBER_TYPES: Partial<Record<number, NumberType>> = {
  1: 'int8',
  2: 'uint8',
  3: 'int16',
  4: 'uint16',
  5: 'int32',
  6: 'uint32',
  7: 'float32',
  9: 'float64',
  12: 'int64',
  13: 'uint64',
};

/** Bounds flags, dimensions and names. It allows a struct 65,536 fields with the longest names. */
const MAX_DESCRIPTION_BYTES = 2 ** 22;
const MAX_DIMENSIONS = 64;

export interface Element {
  source: ByteSource;
  bigEndian: boolean;
  dataType: number;
  /** Where its data lie, after the tag and without padding. */
  offset: number;
  size: number;
  /** Where the next element starts. */
  next: number;
}

export async function readTag(source: ByteSource, bigEndian: boolean, at: number): Promise<Element> {
  const tag = await readBytes(source, at, TAG_BYTES);
  const [first, size] = [0, 4].map((word) => (bigEndian ? tag.readUInt32BE(word) : tag.readUInt32LE(word)));
  const smallSize = first >>> 16;
  if (smallSize > 4) throw damaged(source.path, 'a data element has an invalid tag');
  // A small element packs its size and type into one word, and its data into the other.
  if (smallSize > 0) {
    return {
      source,
      bigEndian,
      dataType: first & 0xffff,
      offset: at + 4,
      size: smallSize,
      next: at + TAG_BYTES,
    };
  }
  const offset = at + TAG_BYTES;
  const paddedSize = first === MI_COMPRESSED ? size : Math.ceil(size / 8) * 8;
  return { source, bigEndian, dataType: first, offset, size, next: offset + paddedSize };
}

/** The element at `at` inside `parent`. */
export async function readChild(parent: Element, at: number): Promise<Element> {
  const end = parent.offset + parent.size;
  const child = at + TAG_BYTES <= end ? await readTag(parent.source, parent.bigEndian, at) : undefined;
  if (child && child.offset + child.size <= end) return child;
  throw damaged(parent.source.path, 'a data element runs past the end of its array');
}

export function encodingOf({ source, dataType, size, bigEndian }: Element): NumberEncoding {
  const type = NUMBER_TYPES[dataType];
  if (type && size % NUMBER_BYTES[type] === 0) return { type, bigEndian };
  throw damaged(source.path, `an element of type ${dataType} and ${size} bytes stands where numbers belong`);
}

/** The bytes of an element that describes an array. */
export async function readDescription({ source, offset, size }: Element): Promise<Uint8Array<ArrayBuffer>> {
  if (size > MAX_DESCRIPTION_BYTES) throw damaged(source.path, `it claims an array header of ${size} bytes`);
  const bytes = new Uint8Array(size);
  await source.readInto(offset, bytes);
  return bytes;
}

/** The flags, dimensions or length in an element: at least `least` whole numbers, none negative. */
export async function readCounts(element: Element, least: number): Promise<number[]> {
  const values = decodeNumbers((await readDescription(element)).buffer, encodingOf(element));
  if (values.length >= least && values.length <= MAX_DIMENSIONS) {
    const counts = Array.from(values);
    if (counts.every((count) => Number.isSafeInteger(count) && count >= 0)) return counts;
  }
  throw damaged(element.source.path, 'an array has invalid flags or dimensions');
}
