import type { Vec3 } from '../../../shared/geometry/vec3.ts';

/** The per-vector parameters that are written, under the standard's names: ECEF metres, seconds and hertz. */
export interface VectorParameters {
  TxTime: number;
  TxPos: Vec3;
  TxVel: Vec3;
  RcvTime: number;
  RcvPos: Vec3;
  RcvVel: Vec3;
  SRPPos: Vec3;
  FX1: number;
  FX2: number;
  TOA1: number;
  TOA2: number;
  SC0: number;
  SCSS: number;
}

/** Names and sizes in words, in the schema's order. Those that `VectorParameters` lacks are 0, but for AmpSF. */
const FIELDS = [
  ['TxTime', 1],
  ['TxPos', 3],
  ['TxVel', 3],
  ['RcvTime', 1],
  ['RcvPos', 3],
  ['RcvVel', 3],
  ['SRPPos', 3],
  ['AmpSF', 1],
  ['aFDOP', 1],
  ['aFRR1', 1],
  ['aFRR2', 1],
  ['FX1', 1],
  ['FX2', 1],
  ['TOA1', 1],
  ['TOA2', 1],
  ['TDTropoSRP', 1],
  ['SC0', 1],
  ['SCSS', 1],
] as const;
type FieldName = (typeof FIELDS)[number][0];

const WORD_BYTES = 8;
export const PVP_BYTES = WORD_BYTES * FIELDS.reduce((words, [, size]) => words + size, 0);

/** The XML's PVP branch. */
export function pvpBranch(): object {
  let words = 0;
  return Object.fromEntries(
    FIELDS.map(([name, Size]) => {
      const Offset = words;
      words += Size;
      return [name, { Offset, Size, Format: Size === 3 ? 'X=F8;Y=F8;Z=F8;' : 'F8' }];
    }),
  );
}

export function encodeParameters(vector: VectorParameters, ampSf: number, into: DataView): void {
  const values: Partial<Record<FieldName, number | Vec3>> = vector;
  let at = 0;
  for (const [name, size] of FIELDS) {
    const value = name === 'AmpSF' ? ampSf : (values[name] ?? 0);
    for (let word = 0; word < size; word++, at += WORD_BYTES) {
      into.setFloat64(at, typeof value === 'number' ? value : value[word]);
    }
  }
}

export const SAMPLE_BYTES = { CF8: 8, CI4: 4, CI2: 2 } as const;
export type SignalFormat = keyof typeof SAMPLE_BYTES;

/** Stores interleaved complex `parts` and returns their AmpSF. Integers use their whole range in each vector. */
export function encodeSamples(parts: Float64Array, format: SignalFormat, into: DataView): number {
  const count = parts.length;
  if (format === 'CF8') {
    for (let i = 0; i < count; i++) into.setFloat32(4 * i, parts[i]);
    return 1;
  }
  let peak = 0;
  for (let i = 0; i < count; i++) if (Math.abs(parts[i]) > peak) peak = Math.abs(parts[i]);
  const gain = peak === 0 ? 1 : (format === 'CI4' ? 32_767 : 127) / peak;
  // The setters truncate and wrap, so adding 2^16 and a half rounds to nearest, far faster than Math.round.
  const rounding = 65_536.5;
  if (format === 'CI4') for (let i = 0; i < count; i++) into.setInt16(2 * i, parts[i] * gain + rounding);
  else for (let i = 0; i < count; i++) into.setInt8(i, parts[i] * gain + rounding);
  return 1 / gain;
}
