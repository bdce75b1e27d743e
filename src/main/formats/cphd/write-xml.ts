import XMLBuilder from 'fast-xml-builder';
import { add, cross, dot, scale, subtract, type Vec3 } from '../../../shared/geometry/vec3.ts';
import { ecefToGeodetic, geodeticToEcef, type Geodetic } from '../../../shared/geometry/wgs84.ts';
import { monostaticGeometry, referenceTimeS } from './reference-geometry.ts';
import { PVP_BYTES, pvpBranch, type SignalFormat, type VectorParameters } from './write-vectors.ts';

/** A monostatic, one-channel collect in the FX domain with SGN -1, whose band and swath do not vary. */
export interface CphdDescription {
  collector: string;
  coreName: string;
  modeType: 'SPOTLIGHT' | 'STRIPMAP' | 'DYNAMIC STRIPMAP';
  /** An ISO 8601 time in UTC. */
  start: string;
  format: SignalFormat;
  vectors: number;
  samples: number;
  /** A rectangle centred on the IARP. Its axes are ECEF unit vectors whose cross product points up. */
  area: { centre: Geodetic; xAxis: Vec3; yAxis: Vec3; halfXM: number; halfYM: number; spacingM: number };
  /** A point's dwell is centred on `centreS + IAX * secondsPerM`. */
  dwell: { centreS: number; secondsPerM: number; lengthS: number };
  vectorAt: (index: number) => VectorParameters;
}

export const MARKINGS = { Classification: 'UNCLASSIFIED', ReleaseInfo: 'UNRESTRICTED' };
const CHANNEL = 'HH';

const xyz = ([X, Y, Z]: Vec3) => ({ X, Y, Z });

/** A polynomial in IAX alone, lowest power first. */
const polynomial = (...coefficients: number[]) => ({
  '@order1': coefficients.length - 1,
  '@order2': 0,
  Coef: coefficients.map((value, power) => ({ '@exponent1': power, '@exponent2': 0, '#text': value })),
});

function sceneCoordinates({ centre, xAxis, yAxis, halfXM, halfYM, spacingM }: CphdDescription['area']) {
  const iarp = geodeticToEcef(centre);
  const [lines, samples] = [halfXM, halfYM].map((halfM) => Math.ceil((2 * halfM) / spacingM));
  // Section 6.3: clockwise from (X1, Y1).
  const corners = [
    [-1, -1],
    [-1, 1],
    [1, 1],
    [1, -1],
  ].map(([x, y], index) => {
    const { latDeg, lonDeg } = ecefToGeodetic(
      add(iarp, add(scale(xAxis, x * halfXM), scale(yAxis, y * halfYM))),
    );
    return { '@index': index + 1, Lat: latDeg, Lon: lonDeg };
  });
  return {
    EarthModel: 'WGS_84',
    IARP: { ECF: xyz(iarp), LLH: { Lat: centre.latDeg, Lon: centre.lonDeg, HAE: centre.heightM } },
    ReferenceSurface: { Planar: { uIAX: xyz(xAxis), uIAY: xyz(yAxis) } },
    ImageArea: { X1Y1: { X: -halfXM, Y: -halfYM }, X2Y2: { X: halfXM, Y: halfYM } },
    ImageAreaCornerPoints: { IACP: corners },
    ImageGrid: {
      IARPLocation: { Line: (lines - 1) / 2, Sample: (samples - 1) / 2 },
      IAXExtent: { LineSpacing: spacingM, FirstLine: 0, NumLines: lines },
      IAYExtent: { SampleSpacing: spacingM, FirstSample: 0, NumSamples: samples },
    },
  };
}

/** Section 6.5.1. */
function referenceGeometry({ area, dwell }: CphdDescription, vector: VectorParameters) {
  const offsetM = subtract(vector.SRPPos, geodeticToEcef(area.centre));
  const [X, Y, Z] = [area.xAxis, area.yAxis, cross(area.xAxis, area.yAxis)].map((axis) => dot(axis, offsetM));
  const { ARPPos, ARPVel, ...rangesAndAngles } = monostaticGeometry(vector);
  return {
    SRP: { ECF: xyz(vector.SRPPos), IAC: { X, Y, Z } },
    ReferenceTime: referenceTimeS(vector),
    SRPCODTime: dwell.centreS + X * dwell.secondsPerM,
    SRPDwellTime: dwell.lengthS,
    Monostatic: { ARPPos: xyz(ARPPos), ARPVel: xyz(ARPVel), ...rangesAndAngles },
  };
}

/** The XML block of a CPHD 1.1.0 file. The schema fixes the order of every key. */
export function cphdXml(description: CphdDescription): string {
  const { vectors, vectorAt, dwell } = description;
  const referenceIndex = Math.floor(vectors / 2);
  const reference = vectorAt(referenceIndex);
  const { FX1, FX2, TOA1, TOA2 } = reference;
  const srpFixed = description.modeType === 'SPOTLIGHT';
  const CPHD = {
    '@xmlns': 'http://api.nsgreg.nga.mil/schema/cphd/1.1.0',
    CollectionID: {
      CollectorName: description.collector,
      CoreName: description.coreName,
      CollectType: 'MONOSTATIC',
      RadarMode: { ModeType: description.modeType },
      ...MARKINGS,
    },
    Global: {
      DomainType: 'FX',
      SGN: -1,
      Timeline: {
        CollectionStart: description.start,
        TxTime1: vectorAt(0).TxTime,
        TxTime2: vectorAt(vectors - 1).TxTime,
      },
      FxBand: { FxMin: FX1, FxMax: FX2 },
      TOASwath: { TOAMin: TOA1, TOAMax: TOA2 },
    },
    SceneCoordinates: sceneCoordinates(description.area),
    Data: {
      SignalArrayFormat: description.format,
      NumBytesPVP: PVP_BYTES,
      NumCPHDChannels: 1,
      Channel: {
        Identifier: CHANNEL,
        NumVectors: vectors,
        NumSamples: description.samples,
        SignalArrayByteOffset: 0,
        PVPArrayByteOffset: 0,
      },
      NumSupportArrays: 0,
    },
    Channel: {
      RefChId: CHANNEL,
      FXFixedCPHD: true,
      TOAFixedCPHD: true,
      SRPFixedCPHD: srpFixed,
      Parameters: {
        Identifier: CHANNEL,
        RefVectorIndex: referenceIndex,
        FXFixed: true,
        TOAFixed: true,
        SRPFixed: srpFixed,
        Polarization: { TxPol: 'H', RcvPol: 'H' },
        FxC: (FX1 + FX2) / 2,
        FxBW: FX2 - FX1,
        TOASaved: TOA2 - TOA1,
        DwellTimes: { CODId: 'centre', DwellId: 'length' },
      },
    },
    PVP: pvpBranch(),
    Dwell: {
      NumCODTimes: 1,
      CODTime: { Identifier: 'centre', CODTimePoly: polynomial(dwell.centreS, dwell.secondsPerM) },
      NumDwellTimes: 1,
      DwellTime: { Identifier: 'length', DwellTimePoly: polynomial(dwell.lengthS) },
    },
    ReferenceGeometry: referenceGeometry(description, reference),
  };
  return new XMLBuilder({ ignoreAttributes: false, attributeNamePrefix: '@' }).build({ CPHD });
}
