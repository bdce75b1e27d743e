/** How complex samples are stored: interleaved real and imaginary parts of this type. */
export interface SampleEncoding {
  type: 'int8' | 'int16' | 'float32' | 'float64';
  bigEndian: boolean;
}

const PART_BYTES = { int8: 1, int16: 2, float32: 4, float64: 8 } as const;

export const bytesPerSample = ({ type }: SampleEncoding): number => 2 * PART_BYTES[type];

/** The half-open span `start .. start + count`. */
export interface Span {
  start: number;
  count: number;
}

/** A rectangle of pixels. */
export interface Region {
  row: number;
  col: number;
  width: number;
  height: number;
}
