// Fits one pulse's paths over a tile. README.md has the method.
//
// A tile's record is its middle, its step to the right and its step down, each wide; then for each coordinate of each
// node, its offset from the middle and the part of that offset which the two steps leave out.
const TILE_FIELDS = 9 + 3 * NODES;

// Column `j` of each polynomial multiplies y^j, and holds the terms of a cubic in x.
struct Fit {
  turns: mat3x4f,
  bins: mat3x4f,
  // Bins are counted from this entry of the profile table, and the swath spans these.
  middle: i32,
  swath: vec2f,
}

// A path across the tile: wide at the middle and in its two slopes, and a small remainder at each node.
struct Expansion {
  middle: vec2f,
  across: vec2f,
  down: vec2f,
  remainders: mat3x4f,
}

fn tile_point(record: u32) -> WidePoint {
  return WidePoint(points[record], points[record + 1], points[record + 2]);
}

fn node_offset(record: u32, node: u32) -> vec3f {
  return rounded_point(tile_point(record + 9 + 3 * node));
}

fn node_bend(record: u32, node: u32) -> vec3f {
  let parts = tile_point(record + 9 + 3 * node);
  return vec3f(parts[0].y, parts[1].y, parts[2].y);
}

fn expand_leg(antenna: WidePoint, middle_range: vec2f, record: u32) -> Expansion {
  let middle = tile_point(record);
  let change = range_change(antenna, middle_range, middle);
  let range = wide_add(middle_range, change);
  let sight = wide_offset(middle, antenna);
  let direction = rounded_point(sight) / range.x;
  var remainders: mat3x4f;
  for (var node = 0u; node < NODES; node++) {
    // The range is exactly R0 + along + aside^2 / (R + R0 + along), and the last term suits float32.
    let offset = node_offset(record, node);
    let along = dot(direction, offset);
    let aside = offset - along * direction;
    let squared = dot(aside, aside);
    let ahead = range.x + along;
    remainders[node / NODE_COLUMNS][node % NODE_COLUMNS] =
      dot(direction, node_bend(record, node)) + squared / (sqrt(ahead * ahead + squared) + ahead);
  }
  let across = wide_divide(wide_dot(sight, tile_point(record + 3)), range);
  return Expansion(change, across, wide_divide(wide_dot(sight, tile_point(record + 6)), range), remainders);
}

fn expand_path(pulse: u32, record: u32) -> Expansion {
  let out = expand_leg(wide_field3(pulse, TX), wide_field(pulse, TX_RANGE), record);
  let back = expand_leg(wide_field3(pulse, RCV), wide_field(pulse, RCV_RANGE), record);
  let middle = wide_add(wide_add(out.middle, back.middle), wide_field(pulse, MIDDLE_PATH));
  let across = wide_add(out.across, back.across);
  let down = wide_add(out.down, back.down);
  var remainders = out.remainders + back.remainders;
  let centre = rounded_point(tile_point(record));
  let stretch = stretch_at(pulse, centre);
  for (var node = 0u; node < NODES; node++) {
    let row = node / NODE_COLUMNS;
    let column = node % NODE_COLUMNS;
    let linear = middle.x + across.x * NODE_XS[column] + down.x * NODE_Y * (f32(row) - 1);
    let here = stretch_at(pulse, centre + node_offset(record, node));
    remainders[row][column] += remainders[row][column] * here + linear * opaque(here - stretch);
  }
  return Expansion(stretched(middle, stretch), stretched(across, stretch), stretched(down, stretch), remainders);
}

fn fit_pulse(pulse: u32, tile: u32) -> Fit {
  let path = expand_path(pulse, tile * TILE_FIELDS);
  let above = path.remainders[0] - path.remainders[1];
  let below = path.remainders[2] - path.remainders[1];
  let terms = FIT_ALONG_X * mat3x4f(path.remainders[1], (below - above) * (0.5 / NODE_Y), (below + above) * (0.5 / (NODE_Y * NODE_Y)));

  // x and y are whole numbers, so whole turns drop out of the three large terms before they are rounded.
  var turns = terms * field(pulse, TURNS_PER_M);
  turns[0] += vec4f(wrapped_turns(pulse, path.middle), wrapped_turns(pulse, path.across), 0, 0);
  turns[1].x += wrapped_turns(pulse, path.down);

  let bins_per_m = field(pulse, BINS_PER_M);
  let bin = bin_of(pulse, path.middle);
  let whole = floor(bin.x);
  var bins = terms * bins_per_m;
  bins[0] += vec4f(wide_excess(bin, whole), path.across.x * bins_per_m, 0, 0);
  bins[1].x += path.down.x * bins_per_m;
  return Fit(turns, bins, i32(profile_start(pulse)) + i32(whole), swath_from(pulse, whole));
}
