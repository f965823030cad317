/* Evaluates a kernel's size rules, as program/sizes.py does. Included by library.c. */

typedef struct { int64_t value; int known; } number;

static int64_t wrap(__int128 value, int bits) {
  if (bits > 64) return value > INT64_MAX ? INT64_MAX : value < INT64_MIN ? INT64_MIN : (int64_t)value;
  if (bits == 1) return (int64_t)(value & 1);
  return bits >= 64 ? (int64_t)value : (int64_t)((uint64_t)value << (64 - bits)) >> (64 - bits);
}

static __int128 floored(__int128 a, __int128 b) { return a / b - (a % b != 0 && (a < 0) != (b < 0)); }

static number apply(const term *t, const number *values) {
  const number unknown = {0, 0};
  __int128 x[3] = {0, 0, 0}, result = 0;
  for (int n = 0; n < t->count; n++) {
    if (!values[t->operands[n]].known) return unknown;
    x[n] = values[t->operands[n]].value;
    if (t->kind >= OP_minui) x[n] &= ((__int128)1 << (t->bits < 64 ? t->bits : 64)) - 1;
  }
  const __int128 a = x[0], b = x[1];
  switch (t->kind) {
  case OP_addi: result = a + b; break;
  case OP_subi: result = a - b; break;
  case OP_muli: result = a * b; break;
  case OP_andi: result = a & b; break;
  case OP_ori: result = a | b; break;
  case OP_xori: result = a ^ b; break;
  case OP_minsi: case OP_minui: result = a < b ? a : b; break;
  case OP_maxsi: case OP_maxui: result = a > b ? a : b; break;
  case OP_divsi: case OP_divui: if (!b) return unknown; result = a / b; break;
  case OP_remsi: case OP_remui: if (!b) return unknown; result = a % b; break;
  case OP_floordivsi: if (!b) return unknown; result = floored(a, b); break;
  case OP_ceildivsi: case OP_ceildivui: if (!b) return unknown; result = -floored(-a, b); break;
  case OP_mod: if (!b) return unknown; result = a - b * floored(a, b); break;
  case OP_cast: result = a; break;
  case OP_select: result = a ? b : x[2]; break;
  case OP_eq: result = a == b; break;
  case OP_ne: result = a != b; break;
  case OP_slt: case OP_ult: result = a < b; break;
  case OP_sle: case OP_ule: result = a <= b; break;
  case OP_sgt: case OP_ugt: result = a > b; break;
  case OP_sge: case OP_uge: result = a >= b; break;
  default: return unknown;
  }
  return (number){wrap(result, t->bits), 1};
}

static int64_t scalar_of(const ti_array *array, int bytes) {
  if (bytes == 1) return *(const int8_t *)array->data;
  if (bytes == 2) return *(const int16_t *)array->data;
  return bytes == 4 ? *(const int32_t *)array->data : *(const int64_t *)array->data;
}

/* A term's operands come before it, so one pass is enough. Loop counters keep their values. */
static void evaluate(int first, const ti_array *arrays, number *values) {
  for (int n = first; n < TERMS; n++) {
    const term *t = &terms[n];
    const int64_t *at = t->operands;
    if (t->kind == OP_constant) values[n] = (number){at[0], 1};
    else if (t->kind == OP_size) values[n] = (number){arrays[at[0]].shape[at[1]], 1};
    else if (t->kind == OP_scalar) values[n] = (number){scalar_of(&arrays[at[0]], specs[at[0]].bytes), 1};
    else if (t->kind != OP_counter) values[n] = apply(t, values);
  }
}

/* Whether a rule holds, at the first and the last iteration of the loops from `depth` inwards. */
static int holds(const rule *r, int depth, const ti_array *arrays, number *values) {
  if (depth == r->depth) {
    const number left = values[r->left], right = values[r->right];
    if (!left.known || !right.known) return 1;
    if (r->exact ? left.value == right.value : left.value <= right.value) return 1;
    snprintf(message, sizeof message, r->format, (long long)left.value, (long long)right.value);
    return 0;
  }
  const scope *s = &scopes[r->first_scope + depth];
  if (s->lower < 0)
    return !values[s->term].known || !values[s->term].value || holds(r, depth + 1, arrays, values);
  const number lower = values[s->lower], upper = values[s->upper], step = values[s->step];
  if (!lower.known || !upper.known || !step.known || step.value <= 0 || lower.value >= upper.value)
    return 1;
  const __int128 steps = ((__int128)upper.value - lower.value - 1) / step.value;
  const number ends[] = {lower, {(int64_t)(lower.value + steps * step.value), 1}, {0, 0}};
  /* The third value marks the counter as unknown again. */
  for (int end = 0; end < 3; end++) {
    values[s->term] = ends[end];
    evaluate(s->term + 1, arrays, values);
    if (ends[end].known && !holds(r, depth + 1, arrays, values)) return 0;
  }
  return 1;
}
