import { FileError, UserError } from '../../shared/errors.ts';
import { openFile, type ByteSource } from './byte-source.ts';
import type { Collect, PhaseHistory } from './collect.ts';
import type { Input } from './find-inputs.ts';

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

/** Lends a collect to `work`, and names it in errors from code that does not know what file it works on. */
export async function withCollect<T>(input: Input, work: (collect: Collect) => Promise<T>): Promise<T> {
  const collect = await openCollect(input);
  try {
    return await work(collect);
  } catch (error) {
    throw error instanceof UserError && !(error instanceof FileError)
      ? new FileError(collect.label, error.message)
      : error;
  } finally {
    await collect.close();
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
