import { FileError } from '../../../shared/errors.ts';
import { readBytes, type ByteSource } from '../byte-source.ts';
import type { Collect, Dwell, PhaseHistory } from '../collect.ts';
import { XmlElement } from '../xml-element.ts';
import { locateArrays, signalOf, type ChannelArrays } from './arrays.ts';
import { areaIsWrong, dwellFromTrack, isCapella } from './capella.ts';
import { readDwell } from './dwell.ts';
import { contradiction, readHeader } from './header.ts';
import { readParameters } from './parameters.ts';
import { checkSampling } from './sampling.ts';
import { areaCornersM, readScene } from './scene.ts';
import { usableRows } from './usable.ts';
import { gatherVectors } from './vectors.ts';

const MAX_XML_BYTES = 2 ** 25;

interface Channel {
  arrays: ChannelArrays;
  /** Its `Channel/Parameters`. */
  metadata: XmlElement;
}

async function openChannel(
  source: ByteSource,
  root: XmlElement,
  identity: Collect['identity'],
  { arrays, metadata }: Channel,
): Promise<PhaseHistory> {
  const { path } = source;
  const notices: string[] = [];
  const capella = isCapella(identity.collector);
  const domain = root.choice('Global/DomainType', ['FX', 'TOA']) === 'FX' ? 'fx' : 'toa';
  const declaredSgn = root.choice('Global/SGN', ['+1', '1', '-1']) === '-1' ? -1 : 1;
  const scene = readScene(path, root.child('SceneCoordinates'));
  const parameters = await readParameters(source, root.child('PVP'), arrays);
  const vectors = gatherVectors(path, parameters, usableRows(path, arrays, parameters, notices), scene.frame);
  checkSampling(path, vectors, domain, arrays.samples, notices);

  const sceneArea = root.child('SceneCoordinates/ImageArea');
  let areaM = areaCornersM(scene, metadata.optional('ImageArea') ?? sceneArea);
  if (capella && areaIsWrong(areaCornersM(scene, sceneArea), scene.cornerPointsM())) {
    areaM = scene.cornerPointsM();
    notices.push('The ImageArea disagrees with the corner points, which are used instead.');
  }

  let dwell: Dwell | undefined;
  if (identity.mode?.toUpperCase() !== 'SPOTLIGHT') {
    const backwards = vectors.timeS.findIndex(
      (timeS, index) => index > 0 && timeS < vectors.timeS[index - 1],
    );
    if (backwards > 0) throw contradiction(path, `time runs backwards at vector ${vectors.row[backwards]}`);
    const declared = readDwell(path, root, metadata, scene);
    const repaired = capella ? dwellFromTrack(declared, vectors) : undefined;
    if (repaired)
      notices.push("The dwell polynomials disagree with the SRP's motion, which is used instead.");
    else if (/^(true|1)$/.test(metadata.optional('DwellTimes/UseDTA')?.text() ?? '')) {
      notices.push('Apertures follow the dwell polynomials, not the more exact dwell time array.');
    }
    dwell = repaired ?? declared;
  }
  const sgn = capella ? -1 : declaredSgn;
  return {
    domain,
    sgn,
    declaredSgn,
    vectors,
    signal: signalOf(source, arrays),
    frame: scene.frame,
    areaM,
    dwell,
    notices,
  };
}

/** Opens CPHD 1.0.1 or 1.1.0 (NGA.STND.0068-1). The collect owns the source once this succeeds. */
export async function openCphd(source: ByteSource): Promise<Collect> {
  const { path } = source;
  const header = await readHeader(source);
  if (header.xml.size > MAX_XML_BYTES)
    throw new FileError(path, `has ${header.xml.size} bytes of XML, over the limit of ${MAX_XML_BYTES}`);
  const root = XmlElement.parse(path, await readBytes(source, header.xml.offset, header.xml.size), 'CPHD');

  const described = new Map(root.all('Channel/Parameters').map((each) => [each.text('Identifier'), each]));
  const channels = locateArrays(path, header, root.child('Data')).map((arrays): Channel => {
    const metadata = described.get(arrays.id);
    if (!metadata)
      throw contradiction(path, `channel ${JSON.stringify(arrays.id)} has no Channel/Parameters`);
    return { arrays, metadata };
  });
  const channelNamed = (id: string): Channel => {
    const channel = channels.find(({ arrays }) => arrays.id === id);
    if (!channel)
      throw contradiction(path, `it refers to channel ${JSON.stringify(id)}, which it does not hold`);
    return channel;
  };
  const textOf = (element: string): string | undefined => root.optional(element)?.text();
  const identity = {
    collector: textOf('CollectionID/CollectorName'),
    name: textOf('CollectionID/CoreName'),
    mode: root.text('CollectionID/RadarMode/ModeType'),
    start: textOf('Global/Timeline/CollectionStart'),
    classification: textOf('CollectionID/Classification') ?? header.values.get('CLASSIFICATION'),
    releaseInfo: textOf('CollectionID/ReleaseInfo') ?? header.values.get('RELEASE_INFO'),
  };
  return {
    label: path,
    paths: [path],
    format: `CPHD ${header.version}`,
    identity,
    channels: channels.map(({ arrays: { id, vectors, samples }, metadata }) => {
      const [tx, rcv] = ['TxPol', 'RcvPol'].map(
        (end) => metadata.optional(`Polarization/${end}`)?.text() ?? '',
      );
      return {
        id,
        polarization: [tx, rcv].join(tx.length > 1 || rcv.length > 1 ? ':' : '') || undefined,
        vectors,
        samples,
      };
    }),
    referenceChannel: channelNamed(root.text('Channel/RefChId')).arrays.id,
    openChannel: (id) => openChannel(source, root, identity, channelNamed(id)),
    close: () => source.close(),
  };
}
