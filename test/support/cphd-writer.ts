import { placeOf, seeded } from './earth.ts';

// Stores models from collect-model.ts as CPHD, with the XML that formation needs. It shares no code with src.

const VECTOR_NAMES = ['TxPos', 'TxVel', 'RcvPos', 'RcvVel', 'SRPPos'];
const NAMES = [
  ...VECTOR_NAMES,
  ...'TxTime RcvTime aFDOP aFRR1 aFRR2 FX1 FX2 TOA1 TOA2 TDTropoSRP SC0 SCSS'.split(' '),
];
const SAMPLE_WRITERS = { CI2: [1, 'writeInt8'], CI4: [2, 'writeInt16BE'], CF8: [4, 'writeFloatBE'] };

const xml = (children) =>
  Object.entries(children)
    .flatMap(([name, value]) => [value].flat().map((each) => [name, each]))
    .map(([name, value]) => `<${name}>${typeof value === 'object' ? xml(value) : value}</${name}>`)
    .join('');
const xyz = ([X, Y, Z]) => ({ X, Y, Z });
const polynomial = (rows) =>
  rows
    .flatMap((row, i) => row.map((term, j) => `<Coef exponent1="${i}" exponent2="${j}">${term}</Coef>`))
    .join('');

/** The PVPs' offsets in words, in an order that the seed shuffles, with one that the standard does not name. */
function pvpLayout({ seed, ampSF, gaps }) {
  const random = seeded(seed);
  const names = [...NAMES, 'RefTime', ...(ampSF ? ['AmpSF'] : []), ...(gaps ? ['SIGNAL'] : [])];
  const order = new Map(names.map((name) => [name, random()]));
  const offsets = {};
  let words = 0;
  for (const name of names.sort((a, b) => order.get(a) - order.get(b))) {
    offsets[name] = words;
    words += VECTOR_NAMES.includes(name) ? 3 : 1;
  }
  return { offsets, words };
}

export function pvpBytes(vectors, { offsets, words }) {
  const bytes = Buffer.alloc(8 * words * vectors.length);
  vectors.forEach((vector, index) => {
    for (const [name, offset] of Object.entries(offsets)) {
      const at = 8 * (index * words + offset);
      if (name === 'SIGNAL') bytes.writeBigInt64BE(BigInt(vector.SIGNAL), at);
      else
        [vector[name] ?? (name === 'TDTropoSRP' ? 2e-8 : 0)]
          .flat()
          .forEach((value, i) => bytes.writeDoubleBE(value, at + 8 * i));
    }
  });
  return bytes;
}

export function signalBytes({ vectors, format, samples }) {
  const [size, write] = SAMPLE_WRITERS[format];
  const bytes = Buffer.alloc(2 * size * samples * vectors.length);
  vectors.forEach((vector, row) =>
    vector.samples.forEach((value, i) => bytes[write](value, size * (2 * row * samples + i))),
  );
  return bytes;
}

/** Puts a header before the three blocks. */
export function joinBlocks(text, pvp, signal, version = '1.1.0') {
  const blocks = Object.entries({ XML: Buffer.from(text), PVP: pvp, SIGNAL: signal });
  const head = Buffer.alloc(512);
  let [header, offset] = [`CPHD/${version}\n`, head.length];
  for (const [name, { length }] of blocks) {
    header += `${name}_BLOCK_SIZE := ${length}\n${name}_BLOCK_BYTE_OFFSET := ${offset}\n`;
    offset += length + (name === 'XML' ? 2 : 0);
  }
  head.write(`${header}CLASSIFICATION := UNCLASSIFIED\nRELEASE_INFO := UNRESTRICTED\n\f\n`);
  return Buffer.concat([head, blocks[0][1], Buffer.from('\f\n'), pvp, signal]);
}

function sceneOf({ frame, area, surface, areaHalfM: [x, y] }) {
  const latLon = ([Lat, Lon]) => ({ Lat, Lon });
  const [u, v] = area.axes;
  const corner = (a, b) => latLon(placeOf(frame.point([a * u[0] + b * v[0], a * u[1] + b * v[1]])));
  return {
    IARP: { ECF: xyz(frame.origin), LLH: { ...latLon(frame.place), HAE: frame.place[2] } },
    ReferenceSurface:
      surface === 'HAE'
        ? { HAE: { uIAXLL: latLon(frame.radiansOf(u)), uIAYLL: latLon(frame.radiansOf(v)) } }
        : { Planar: { uIAX: xyz(frame.direction(u)), uIAY: xyz(frame.direction(v)) } },
    ImageArea: { X1Y1: { X: -x, Y: -y }, X2Y2: { X: x, Y: y } },
    ImageAreaCornerPoints: { IACP: [corner(-x, -y), corner(-x, y), corner(x, y), corner(x, -y)] },
  };
}

/** A file of one model or of several, the last being the reference channel. `editXml` may spoil its XML. */
export function cphdBytes(models, editXml = (text) => text) {
  const channels = [models].flat();
  const model = channels.at(-1);
  const layout = pvpLayout(model);
  const pvps = channels.map(({ vectors }) => pvpBytes(vectors, layout));
  const signals = channels.map(signalBytes);
  const before = (arrays, index) => arrays.slice(0, index).reduce((sum, { length }) => sum + length, 0);
  const text = xml({
    CollectionID: { CollectorName: model.collector ?? 'Model', RadarMode: { ModeType: model.mode } },
    Global: { DomainType: model.domain, SGN: (model.declaredSgn ?? model.sgn) > 0 ? '+1' : '-1' },
    SceneCoordinates: sceneOf(model),
    Data: {
      SignalArrayFormat: model.format,
      NumBytesPVP: 8 * layout.words,
      NumCPHDChannels: channels.length,
      Channel: channels.map(({ id, pulses, samples }, index) => ({
        Identifier: id,
        NumVectors: pulses,
        NumSamples: samples,
        SignalArrayByteOffset: before(signals, index),
        PVPArrayByteOffset: before(pvps, index),
      })),
    },
    Channel: {
      RefChId: model.id,
      Parameters: channels.map(({ id }) => ({ Identifier: id, DwellTimes: { CODId: id, DwellId: id } })),
    },
    PVP: Object.entries(layout.offsets)
      .map(([name, Offset]) =>
        name === 'RefTime'
          ? xml({ AddedPVP: { Name: name, Offset, Size: 1 } })
          : xml({ [name]: { Offset, Size: VECTOR_NAMES.includes(name) ? 3 : 1 } }),
      )
      .join(''),
    Dwell: {
      CODTime: channels.map(({ id, codPoly }) => ({ Identifier: id, CODTimePoly: polynomial(codPoly) })),
      DwellTime: channels.map(({ id, dwellPoly }) => ({
        Identifier: id,
        DwellTimePoly: polynomial(dwellPoly),
      })),
    },
  });
  const version = model.version ?? '1.1.0';
  const root = `<CPHD xmlns="http://api.nsgreg.nga.mil/schema/cphd/${version}">${text}</CPHD>`;
  return joinBlocks(editXml(root), Buffer.concat(pvps), Buffer.concat(signals), version);
}
