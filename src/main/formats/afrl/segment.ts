import { basename } from 'node:path';
import { FileError } from '../../../shared/errors.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { requireAtMost } from '../arrays/damage.ts';
import { product } from '../arrays/numbers.ts';
import { openMat } from '../mat/open.ts';
import { readAll, type MatEntry, type MatFile, type MatNumeric, type MatStruct } from '../mat/values.ts';
import { fitBand, type Band } from './band.ts';

/** What one file holds, less its samples. */
export interface Segment {
  path: string;
  matVersion: string;
  /** From a name such as `data_3dsar_pass1_az001_HH.mat`; the contents do not say. */
  pass?: number;
  polarization?: string;
  band: Band;
  doublePrecision: boolean;
  pulses: number;
  xM: Float64Array;
  yM: Float64Array;
  zM: Float64Array;
  r0M: Float64Array;
  /** The pulses that have a position and a range, ascending. */
  usable: Uint32Array;
}

/** `th` and `phi` only repeat the position, and `af` is not applied. */
const FIELDS = ['fp', 'freq', 'x', 'y', 'z', 'r0'];

export const rangeM = ({ xM, yM, zM }: Pick<Segment, 'xM' | 'yM' | 'zM'>, pulse: number): number =>
  Math.sqrt(xM[pulse] ** 2 + yM[pulse] ** 2 + zM[pulse] ** 2);

/** Looks at every variable, so that a truncated file is noticed wherever it ends. */
export async function findData(file: MatFile): Promise<MatStruct | undefined> {
  let entry: MatEntry | undefined;
  for await (const variable of file.variables()) if (variable.name === 'data') entry = variable;
  const data = await entry?.load();
  return data?.kind === 'struct' ? data : undefined;
}

export async function loadNumericField(path: string, field: MatEntry): Promise<MatNumeric> {
  const value = await field.load();
  if (value.kind === 'numeric') return value;
  throw new FileError(
    path,
    `data.${field.name} is not a numeric array. data must be one struct of full arrays.`,
  );
}

function readVector(path: string, name: string, array: MatNumeric): Promise<Float64Array> {
  const length = product(array.dims);
  if (array.complex) throw new FileError(path, `data.${name} is complex; it must be real`);
  if (length === 0) throw new FileError(path, `data.${name} is empty`);
  if (!array.dims.includes(length)) {
    throw new FileError(path, `data.${name} is ${array.dims.join(' x ')}; it must be a row or a column`);
  }
  requireAtMost(path, `data.${name}`, length, 'values', name === 'freq' ? LIMITS.samples : LIMITS.vectors);
  return readAll(array);
}

function namedGroups(path: string): Pick<Segment, 'pass' | 'polarization'> {
  const name = basename(path).toUpperCase();
  const pass = /(?<![A-Z])PASS[-_ ]?(\d+)/.exec(name)?.[1];
  return {
    pass: pass === undefined ? undefined : Number(pass),
    polarization: name.match(/(?<![A-Z])[HV]{2}(?![A-Z])/g)?.at(-1),
  };
}

async function segmentOf(path: string, file: MatFile, data: MatStruct): Promise<Segment> {
  if (product(data.dims) !== 1) {
    throw new FileError(
      path,
      `data is a ${data.dims.join(' x ')} struct array. Save each element in its own file.`,
    );
  }
  let fp: MatNumeric | undefined;
  const vectors: Record<string, Float64Array> = {};
  for await (const field of data.fields()) {
    if (!FIELDS.includes(field.name)) continue;
    const array = await loadNumericField(path, field);
    if (field.name === 'fp') fp = array;
    else vectors[field.name] = await readVector(path, field.name, array);
  }
  await file.verify();
  const missing = FIELDS.filter((name) => (name === 'fp' ? !fp : !(name in vectors)));
  if (!fp || missing.length > 0) {
    throw new FileError(
      path,
      `its struct data has no ${missing.join(' or ')}. It needs ${FIELDS.join(', ')}.`,
    );
  }

  const [samples, pulses] = fp.dims;
  const fpText = `data.fp is ${fp.dims.join(' x ')}`;
  if (fp.dims.length < 2 || product(fp.dims.slice(2)) !== 1) {
    throw new FileError(path, `${fpText}; it must be frequencies x pulses`);
  }
  for (const name of FIELDS.slice(1)) {
    const { length } = vectors[name];
    if (length !== (name === 'freq' ? samples : pulses)) {
      throw new FileError(path, `data.${name} has ${length} values, but ${fpText} (frequencies x pulses)`);
    }
  }
  const track = { xM: vectors.x, yM: vectors.y, zM: vectors.z, r0M: vectors.r0 };
  const hasGeometry = (pulse: number): boolean =>
    rangeM(track, pulse) > 0 && Number.isFinite(rangeM(track, pulse) + 2 * track.r0M[pulse]);
  return {
    path,
    matVersion: file.version,
    ...namedGroups(path),
    band: fitBand(path, vectors.freq),
    doublePrecision: fp.type === 'float64',
    pulses,
    ...track,
    usable: Uint32Array.from(track.xM.keys()).filter(hasGeometry),
  };
}

/** Absent where the file is sound but has no struct named `data`. */
export async function readSegment(path: string): Promise<Segment | undefined> {
  const file = await openMat(path);
  try {
    const data = await findData(file);
    return data && (await segmentOf(path, file, data));
  } finally {
    await file.close();
  }
}
