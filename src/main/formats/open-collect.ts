import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { FileError, UserError } from '../../shared/errors.ts';
import { openFile, readBytes, type ByteSource } from './byte-source.ts';
import type { Collect, PhaseHistory } from './collect.ts';
import { isCphd } from './cphd/header.ts';
import { explaining } from './file-errors.ts';
import { isMat } from './mat/detect.ts';
import { isZip } from './npz/detect.ts';

type Kind = 'cphd' | 'mat' | 'npz';

/** The files of one collect. */
export interface Input {
  kind: Kind;
  label: string;
  paths: string[];
}

const HEAD_BYTES = 1024;

async function kindOf(path: string): Promise<Kind | 'empty' | 'foreign'> {
  const source = await openFile(path);
  try {
    const head = await readBytes(source, 0, Math.min(source.size, HEAD_BYTES));
    if (head.length === 0) return 'empty';
    if (isCphd(head)) return 'cphd';
    if (isZip(head)) return 'npz';
    return isMat(head) ? 'mat' : 'foreign';
  } finally {
    await source.close();
  }
}

const isFolder = async (path: string): Promise<boolean> =>
  (await explaining(path, 'read', () => stat(path))).isDirectory();

/** A folder's visible files, by name. Hidden ones include the `._` companions that macOS leaves on other disks. */
async function filesIn(folder: string): Promise<string[]> {
  const entries = await explaining(folder, 'read', () => readdir(folder, { withFileTypes: true }));
  const files: string[] = [];
  for (const entry of entries) {
    if (entry.name.startsWith('.')) continue;
    const path = join(folder, entry.name);
    if (entry.isFile() || (entry.isSymbolicLink() && !(await isFolder(path)))) files.push(path);
  }
  return files.sort();
}

/**
 * Sorts files and folders into collects, by content: one for each CPHD or `.npz` file, and one for all the MAT files
 * together. Among several files, other kinds are passed over.
 */
export async function findInputs(paths: readonly string[]): Promise<Input[]> {
  const inputs: Input[] = [];
  const mats: Input = { kind: 'mat', label: paths[0], paths: [] };
  let refusal: FileError | undefined;
  for (const given of paths) {
    const folder = await isFolder(given);
    for (const path of folder ? await filesIn(given) : [given]) {
      const kind = await kindOf(path);
      if (kind === 'cphd' || kind === 'npz') inputs.push({ kind, label: path, paths: [path] });
      else if (kind === 'mat') mats.paths.push(path);
      else {
        const problem = new FileError(
          path,
          kind === 'empty'
            ? 'is empty'
            : 'is not phase history: expected CPHD, AFRL .mat or .npz range profiles',
        );
        // Its name says that it is part of the collect, so an image without it would be wrong.
        if (/\.(mat|cphd)$/i.test(path)) throw problem;
        if (!folder) refusal ??= problem;
      }
    }
  }
  if (mats.paths.length > 1 && paths.length > 1)
    mats.label = `${mats.paths[0]} and ${mats.paths.length - 1} more`;
  // Any ZIP archive looks like an .npz, and one that lies among phase history is more likely the download it came in.
  const histories = [
    ...inputs.filter(({ kind }) => kind === 'cphd'),
    ...(mats.paths.length > 0 ? [mats] : []),
  ];
  const archives = inputs.filter(
    ({ kind, label }) => kind === 'npz' && (histories.length === 0 || paths.includes(label)),
  );
  if (histories.length + archives.length > 0) return [...histories, ...archives];
  throw refusal ?? new FileError(paths[0], 'holds no CPHD, AFRL .mat or .npz file');
}

/** As `findInputs`, for a job that takes one collect. */
export async function findInput(paths: readonly string[]): Promise<Input> {
  const inputs = await findInputs(paths);
  if (inputs.length === 1) return inputs[0];
  const names = inputs
    .slice(0, 3)
    .map(({ label }) => label)
    .join(', ');
  throw new UserError(
    `${names}${inputs.length > 3 ? ' and others' : ''} are separate collects. Form each with a command of its own.`,
  );
}

export async function openCollect({ kind, label, paths }: Input): Promise<Collect> {
  if (kind === 'mat') return (await import('./afrl/open.ts')).openAfrl(paths, label);
  const open: (source: ByteSource) => Promise<Collect> =
    kind === 'cphd' ? (await import('./cphd/open.ts')).openCphd : (await import('./npz/open.ts')).openNpz;
  const source = await openFile(paths[0]);
  try {
    return await open(source);
  } catch (error) {
    await source.close();
    throw error;
  }
}

/** Opens the channel that `name` gives by identifier or, failing that, in any case or by polarisation. */
export async function openChannel(
  collect: Collect,
  name = collect.referenceChannel,
): Promise<{ id: string; history: PhaseHistory }> {
  const exact = collect.channels.filter(({ id }) => id === name);
  const loose = collect.channels.filter(({ id, polarization }) =>
    [id, polarization].some((each) => each?.toLowerCase() === name.toLowerCase()),
  );
  const matches = exact.length > 0 ? exact : loose;
  if (matches.length !== 1) {
    const known = collect.channels.map(({ id }) => id).join(', ');
    throw new FileError(
      collect.label,
      `has ${matches.length > 1 ? 'more than one' : 'no'} channel ${name}. Its channels are: ${known}.`,
    );
  }
  return { id: matches[0].id, history: await collect.openChannel(matches[0].id) };
}
