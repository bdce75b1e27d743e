// Float-float arithmetic: a number is `x + y`, with about 48 bits. It depends on each rounding happening where it is
// written, and shader compilers reassociate and fuse freely.

// Hides a value from the optimiser.
fn opaque(value: f32) -> f32 {
  return bitcast<f32>(bitcast<u32>(value) | block.zero);
}

// Knuth's exact sum.
fn exact_sum(a: f32, b: f32) -> vec2f {
  let sum = opaque(a + b);
  let from_b = opaque(sum - a);
  return vec2f(sum, opaque(a - opaque(sum - from_b)) + opaque(b - from_b));
}

// Dekker's exact product. Halves of 12 bits multiply exactly, so it needs no true fused multiply-add.
fn exact_product(a: f32, b: f32) -> vec2f {
  let high = bitcast<vec2f>(bitcast<vec2u>(vec2f(a, b)) & vec2u(0xfffff000u));
  let low = vec2f(opaque(a - high.x), opaque(b - high.y));
  let product = opaque(a * b);
  let error = opaque(opaque(opaque(high.x * high.y - product) + high.x * low.y) + low.x * high.y);
  return vec2f(product, error + low.x * low.y);
}

fn normalised(large: f32, small: f32) -> vec2f {
  let rest = opaque(small);
  let sum = opaque(large + rest);
  return vec2f(sum, opaque(rest - opaque(sum - large)));
}

fn wide_add(a: vec2f, b: vec2f) -> vec2f {
  let sum = exact_sum(a.x, b.x);
  return normalised(sum.x, sum.y + a.y + b.y);
}

fn wide_multiply(a: vec2f, b: vec2f) -> vec2f {
  let product = exact_product(a.x, b.x);
  return normalised(product.x, product.y + a.x * b.y + a.y * b.x);
}

fn wide_divide(a: vec2f, b: vec2f) -> vec2f {
  let estimate = opaque(a.x / b.x);
  return normalised(estimate, wide_add(a, -wide_multiply(b, vec2f(estimate, 0))).x / b.x);
}

// `value - whole`, for a nearby `whole`.
fn wide_excess(value: vec2f, whole: f32) -> f32 {
  return opaque(value.x - whole) + value.y;
}

// A vector whose columns are wide x, y and z.
alias WidePoint = mat3x2f;

fn rounded_point(point: WidePoint) -> vec3f {
  return vec3f(point[0].x, point[1].x, point[2].x);
}

fn wide_offset(a: WidePoint, b: WidePoint) -> WidePoint {
  return WidePoint(wide_add(a[0], -b[0]), wide_add(a[1], -b[1]), wide_add(a[2], -b[2]));
}

fn wide_dot(a: WidePoint, b: WidePoint) -> vec2f {
  return wide_add(wide_add(wide_multiply(a[0], b[0]), wide_multiply(a[1], b[1])), wide_multiply(a[2], b[2]));
}
