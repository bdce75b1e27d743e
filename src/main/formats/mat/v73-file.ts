import { resolve } from 'node:path';
import type { Group } from 'h5wasm/node';
import { guarded, loadHdf5 } from './hdf5.ts';
import { loadNumeric, type Container } from './v73-numeric.ts';
import { EMPTY_ARRAY, type MatEntry, type MatFile, type MatValue } from './values.ts';

const NUMERIC_CLASS = /^(double|single|logical|u?int(8|16|32|64))$/;

function loadValue(container: Container, parent: Group, name: string): MatValue {
  const { hdf5 } = container;
  const item = parent.get(name);
  if (!(item instanceof hdf5.Group || item instanceof hdf5.Dataset)) return { kind: 'other' };
  const attributes = Object.keys(item.attrs);
  // Writers other than MATLAB may leave the class out.
  const declared = attributes.includes('MATLAB_class')
    ? String(item.get_attribute('MATLAB_class', true))
    : undefined;
  if (item instanceof hdf5.Group) {
    if (declared !== undefined && declared !== 'struct') return { kind: 'other' };
    return { kind: 'struct', dims: [1, 1], fields: () => entriesOf(container, item) };
  }
  if (declared !== undefined && !NUMERIC_CLASS.test(declared)) return { kind: 'other' };
  return attributes.includes('MATLAB_empty') ? EMPTY_ARRAY : loadNumeric(container, item);
}

/** Names that start with "#" hold the contents of cells and objects. */
function entriesOf(container: Container, group: Group): MatEntry[] {
  const { path } = container;
  return guarded(path, () => group.keys())
    .filter((name) => !name.startsWith('#'))
    .map((name) => ({
      name,
      load: () => Promise.resolve().then(() => guarded(path, () => loadValue(container, group, name))),
    }));
}

/** A version 7.3 file is HDF5 behind a MAT header: structs are groups and arrays are datasets. */
export async function openV73(path: string, size: number): Promise<MatFile> {
  const hdf5 = await loadHdf5();
  const file = guarded(path, () => new hdf5.File(resolve(path), 'r'));
  return {
    version: '7.3',
    variables: () => entriesOf({ hdf5, path, size }, file),
    verify: () => Promise.resolve(),
    close: () => Promise.resolve().then(() => void guarded(path, () => file.close())),
  };
}
