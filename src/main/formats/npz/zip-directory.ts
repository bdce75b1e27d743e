import yauzl from 'yauzl';
import { FileError, messageOf } from '../../../shared/errors.ts';
import { damaged, requireAtMost } from '../arrays/damage.ts';
import { sectionOf } from '../arrays/sections.ts';
import { requireRange, type ByteSource } from '../byte-source.ts';

export interface ZipMember {
  /** Its bytes as they lie in the archive, named for messages as "archive (member)". */
  packed: ByteSource;
  deflated: boolean;
  size: number;
  crc32: number;
}

const MAX_MEMBERS = 65_535;
const STORED = 0;
const DEFLATED = 8;

/** Lends a source to yauzl, which neither streams from it nor closes it. */
class SourceReader extends yauzl.RandomAccessReader {
  readonly #source: ByteSource;

  constructor(source: ByteSource) {
    super();
    this.#source = source;
  }

  override read(
    buffer: Buffer,
    at: number,
    length: number,
    offset: number,
    done: (error: Error | null) => void,
  ) {
    const fill = async (): Promise<void> => {
      requireRange(this.#source, offset, length);
      await this.#source.readInto(offset, buffer.subarray(at, at + length));
    };
    fill().then(() => done(null), done);
  }
}

async function locate(
  source: ByteSource,
  zip: yauzl.ZipFile,
  entry: yauzl.Entry,
  name: string,
): Promise<ZipMember> {
  const path = `${source.path} (${name})`;
  if (entry.isEncrypted()) throw new FileError(path, 'is encrypted. Save it with numpy.savez.');
  const method = entry.compressionMethod;
  if (method !== STORED && method !== DEFLATED) {
    throw new FileError(path, `uses ZIP compression method ${method}. Save it with numpy.savez_compressed.`);
  }
  const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
  return {
    packed: sectionOf(source, fileDataStart, entry.compressedSize, path),
    deflated: method === DEFLATED,
    size: entry.uncompressedSize,
    crc32: entry.crc32,
  };
}

/** Finds those of `names` that a ZIP or ZIP64 archive holds. Other members are not looked at. */
export async function findMembers(
  source: ByteSource,
  names: readonly string[],
): Promise<Map<string, ZipMember>> {
  if (source.size === 0) throw new FileError(source.path, 'is empty');
  try {
    const zip = await yauzl.fromRandomAccessReaderPromise(new SourceReader(source), source.size, {
      autoClose: false,
      decodeStrings: false,
    });
    requireAtMost(source.path, 'the archive', zip.entryCount, 'members', MAX_MEMBERS);
    const members = new Map<string, ZipMember>();
    for await (const entry of zip.eachEntry()) {
      const name = entry.fileNameRaw.toString();
      if (names.includes(name)) members.set(name, await locate(source, zip, entry, name));
    }
    return members;
  } catch (error) {
    if (error instanceof FileError) throw error;
    const cause = messageOf(error).split('. ')[0];
    throw damaged(source.path, `its ZIP directory is truncated or corrupt (${cause})`);
  }
}
