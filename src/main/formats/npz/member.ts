import { crc32 } from 'node:zlib';
import { damaged } from '../arrays/damage.ts';
import { InflatedSource } from '../arrays/inflate.ts';
import { chunksOf, type Access } from '../arrays/sections.ts';
import { unpackedCopy } from '../arrays/unpacked-copy.ts';
import type { ByteSource } from '../byte-source.ts';
import type { ZipMember } from './zip-directory.ts';

/** A member's contents, unchecked. The caller closes them. */
export const contentsOf = ({ packed, deflated, size }: ZipMember): ByteSource =>
  deflated ? new InflatedSource(packed, 'raw', size) : packed;

/** A member's contents, after a pass that compares their checksum. The caller closes them. */
export async function verifiedContentsOf(member: ZipMember, access: Access): Promise<ByteSource> {
  const stream = contentsOf(member);
  const contents =
    member.deflated && access === 'random'
      ? await unpackedCopy(stream).finally(() => stream.close())
      : stream;
  try {
    let checksum = 0;
    for await (const chunk of chunksOf(contents)) checksum = crc32(chunk, checksum);
    if (checksum !== member.crc32) throw damaged(contents.path, 'its checksum does not match');
    return contents;
  } catch (error) {
    await contents.close();
    throw error;
  }
}
