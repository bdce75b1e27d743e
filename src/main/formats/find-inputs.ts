import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { FileError, UserError } from '../../shared/errors.ts';
import { openFile, readBytes } from './byte-source.ts';
import { isCphd } from './cphd/header.ts';
import { explaining } from './file-errors.ts';
import { isMat } from './mat/detect.ts';
import { isNpz } from './npz/detect.ts';

type Kind = 'cphd' | 'mat' | 'npz';
type Notice = (sentence: string) => void;

/** The files of one collect. */
export interface Input {
  kind: Kind;
  label: string;
  paths: string[];
}

const HEAD_BYTES = 1024;
/** Such a name says that a file is part of the collect, so an image without it would be wrong. */
const HISTORY_NAME = /\.(mat|cphd)$/i;

/** What a file holds, or else why it is no input. */
async function kindOf(path: string): Promise<Kind | FileError> {
  const source = await openFile(path);
  try {
    const head = await readBytes(source, 0, Math.min(source.size, HEAD_BYTES));
    if (head.length === 0) return new FileError(path, 'is empty. Copy or download it again.');
    if (isCphd(head)) return 'cphd';
    if (isNpz(head)) return 'npz';
    if (isMat(head)) return 'mat';
    return new FileError(path, 'is not phase history. Give CPHD, AFRL .mat or .npz range profiles.');
  } finally {
    await source.close();
  }
}

/** A folder's visible files, by name. Hidden ones include the `._` companions that macOS leaves on other disks. */
async function filesIn(folder: string): Promise<string[]> {
  const entries = await explaining(folder, 'read', () => readdir(folder, { withFileTypes: true }));
  return entries
    .filter((entry) => !entry.name.startsWith('.') && (entry.isFile() || entry.isSymbolicLink()))
    .map(({ name }) => join(folder, name))
    .sort();
}

/**
 * Sorts files and folders into collects, by content: one for each CPHD or `.npz` file, and one for all the MAT files
 * together. Other files are passed over, with a notice if they were named or could not be read.
 */
export async function findInputs(paths: readonly string[], notice: Notice): Promise<Input[]> {
  const found: { kind: Kind; path: string; named: boolean }[] = [];
  const skipped: FileError[] = [];
  for (const given of paths) {
    const named = !(await explaining(given, 'read', () => stat(given))).isDirectory();
    for (const path of named ? [given] : await filesIn(given)) {
      const needed = HISTORY_NAME.test(path);
      const kind = await kindOf(path).catch((error: unknown) => {
        if (named || needed || !(error instanceof FileError)) throw error;
        skipped.push(error);
      });
      if (typeof kind === 'string') found.push({ kind, path, named });
      else if (kind && needed) throw kind;
      else if (kind && named) skipped.push(kind);
    }
  }
  if (found.length === 0) {
    throw (
      skipped.at(0) ??
      new FileError(paths[0], 'holds no CPHD, AFRL .mat or .npz file. Its subfolders are not searched.')
    );
  }
  for (const { message } of skipped) notice(`Ignored ${message}`);

  // An .npz that lies in a folder of phase history is more likely a result than another collect.
  const onlyNpz = found.every(({ kind }) => kind === 'npz');
  const inputs: Input[] = found
    .filter(({ kind, named }) => kind === 'cphd' || (kind === 'npz' && (named || onlyNpz)))
    .map(({ kind, path }) => ({ kind, label: path, paths: [path] }));
  const mats = found.filter(({ kind }) => kind === 'mat').map(({ path }) => path);
  if (mats.length === 0) return inputs;
  const several = mats.length > 1 ? `${mats[0]} and ${mats.length - 1} more` : mats[0];
  return [...inputs, { kind: 'mat', label: paths.length === 1 ? paths[0] : several, paths: mats }];
}

/** As `findInputs`, for a job that takes one collect. */
export async function findInput(paths: readonly string[], notice: Notice): Promise<Input> {
  const inputs = await findInputs(paths, notice);
  if (inputs.length === 1) return inputs[0];
  const names = inputs
    .slice(0, 3)
    .map(({ label }) => label)
    .join(', ');
  throw new UserError(
    `${names}${inputs.length > 3 ? ' and others' : ''} are separate collects. Form each with a command of its own.`,
  );
}
