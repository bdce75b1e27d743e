import { randomBytes } from 'node:crypto';
import { constants, type BigIntStats } from 'node:fs';
import {
  access,
  chmod,
  mkdir,
  open,
  realpath,
  rename,
  stat,
  statfs,
  type FileHandle,
} from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { FileError } from '../../shared/errors.ts';
import { explaining } from './file-errors.ts';
import { removeTemporaries } from './temporaries.ts';

/** A temporary file beside an output. Failures name the output. */
export interface StagedFile {
  /** The output as the user named it. */
  readonly path: string;
  readonly temporaryPath: string;
  write(offset: number, bytes: Uint8Array): Promise<void>;
}

interface Entry {
  file: StagedFile;
  handle: FileHandle;
  /** Where `commit` moves the file; absent for scratch space. */
  destination?: string;
}

const statIfPresent = (path: string): Promise<BigIntStats | undefined> =>
  stat(path, { bigint: true }).catch((error: unknown) => {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  });
const identityOf = (status: BigIntStats): string => `${status.dev}:${status.ino}`;
const threeDigits = (value: number): number => Number(value.toPrecision(3));
const sizeText = (bytes: number): string =>
  bytes < 1e9 ? `${threeDigits(bytes / 1e6)} MB` : `${threeDigits(bytes / 1e9)} GB`;

/** The outputs of one job. Each is written under a temporary name, and all take their own on `commit`. */
export class StagedOutputs {
  readonly #entries: Entry[] = [];
  readonly #temporaries: string[] = [];
  readonly #inputs = new Set<string>();
  readonly #taken = new Set<string>();
  readonly #reservedBytes = new Map<bigint, number>();
  readonly #announce: (temporaryPath: string) => Promise<void> | void;

  /** `announce` hears of each temporary file and new folder before it exists, so a supervisor can clear up after a crash. */
  constructor(announce: (temporaryPath: string) => Promise<void> | void = () => undefined) {
    this.#announce = announce;
  }

  /** Refuses any later output that is one of these files, under whatever name. */
  async protect(inputs: readonly string[]): Promise<void> {
    for (const path of inputs) {
      this.#inputs.add(identityOf(await explaining(path, 'read', () => stat(path, { bigint: true }))));
    }
  }

  /** Makes a folder for outputs, and any missing above it. They stay only if an output is committed to them. */
  makeFolder(path: string): Promise<void> {
    return explaining(path, 'written', async () => {
      const missing: string[] = [];
      // A drive that does not exist is its own parent.
      for (let at = resolve(path); at !== missing[0] && !(await statIfPresent(at)); at = dirname(at))
        missing.unshift(at);
      for (const folder of missing) await this.#claim(folder);
      await mkdir(path, { recursive: true });
    });
  }

  async #claim(temporaryPath: string): Promise<void> {
    this.#temporaries.push(temporaryPath);
    await this.#announce(temporaryPath);
  }

  /** Starts an output of about `bytes`, after checking that it may be written and that the disk has room. */
  stage(path: string, bytes: number): Promise<StagedFile> {
    return explaining(path, 'written', async () => {
      const existing = await statIfPresent(path);
      if (existing ? !existing.isFile() : !path.endsWith(basename(path))) {
        throw new FileError(path, 'cannot be written: it is not a regular file. Choose another output name.');
      }
      if (existing) {
        if (this.#inputs.has(identityOf(existing))) {
          throw new FileError(path, 'is an input of this run. Choose another output name.');
        }
        await access(path, constants.W_OK);
      }
      // Resolving links writes through them, and shows two names of one file to be the same.
      const destination = existing
        ? await realpath(path)
        : join(await realpath(dirname(path)), basename(path));
      // Names that differ only in case are one file on Windows and macOS.
      const key = process.platform === 'linux' ? destination : destination.toLowerCase();
      if (this.#taken.has(key))
        throw new FileError(path, 'is an output of this run twice. Give each output its own name.');
      this.#taken.add(key);
      const file = await this.#create(path, dirname(destination), bytes, destination);
      // FAT and some network disks have no permissions to keep, and refuse.
      if (existing) await chmod(file.temporaryPath, Number(existing.mode) & 0o777).catch(() => undefined);
      return file;
    });
  }

  /** Working space on the same disk as `output`. It is never kept. */
  scratch(output: StagedFile, bytes: number): Promise<StagedFile> {
    return explaining(output.path, 'written', () =>
      this.#create(output.path, dirname(output.temporaryPath), bytes),
    );
  }

  async #create(path: string, folder: string, bytes: number, destination?: string): Promise<StagedFile> {
    const { dev } = await stat(folder, { bigint: true });
    const neededBytes = (this.#reservedBytes.get(dev) ?? 0) + bytes;
    this.#reservedBytes.set(dev, neededBytes);
    const { bavail, bsize, blocks } = await statfs(folder);
    // Some network and virtual file systems report no size at all.
    if (blocks > 0 && neededBytes > bavail * bsize) {
      throw new FileError(
        path,
        `cannot be written: this run needs ${sizeText(neededBytes)} and the disk has ${sizeText(bavail * bsize)} free. ` +
          'Free some space, or choose another disk.',
      );
    }
    const temporaryPath = join(folder, `.echoform-${randomBytes(8).toString('hex')}.partial`);
    await this.#claim(temporaryPath);
    const handle = await open(temporaryPath, 'wx', destination === undefined ? 0o600 : 0o666);
    const write = (offset: number, data: Uint8Array): Promise<void> =>
      explaining(path, 'written', async () => {
        for (let done = 0; done < data.length;) {
          const length = Math.min(data.length - done, 2 ** 30);
          done += (await handle.write(data, done, length, offset + done)).bytesWritten;
        }
      });
    const file = { path, temporaryPath, write };
    this.#entries.push({ file, handle, destination });
    return file;
  }

  /** Where a staged output can be read before it is committed. */
  temporaryPathOf(path: string): string {
    const entry = this.#entries.find(({ file }) => file.path === path);
    if (!entry) throw new Error(`${path} was never staged`);
    return entry.file.temporaryPath;
  }

  /** Flushes every output to disk and then, unless cancelled by that time, gives each its name. */
  async commit(signal?: AbortSignal): Promise<void> {
    const outputs = this.#entries.flatMap(({ destination, ...rest }) =>
      destination === undefined ? [] : [{ ...rest, destination }],
    );
    for (const { file, handle } of outputs) {
      await explaining(file.path, 'written', async () => {
        await handle.sync();
        await handle.close();
      });
    }
    signal?.throwIfAborted();
    for (const { file, destination } of outputs) {
      await explaining(file.path, 'written', () => rename(file.temporaryPath, destination));
    }
  }

  /** Removes whatever was not committed. The owner always calls this last. */
  async discard(): Promise<void> {
    for (const { handle } of this.#entries.splice(0)) await handle.close().catch(() => undefined);
    await removeTemporaries(this.#temporaries.splice(0));
  }
}
