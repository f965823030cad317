/* Conversions to bf16, which GCC's library has only from version 13. Included by library.c. */

/* A bf16 comes back in the low half of a float. */
float __truncsfbf2(float value) {
  uint32_t bits;
  memcpy(&bits, &value, sizeof bits);
  bits = value != value ? bits >> 16 | 0x40 : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
  memcpy(&value, &bits, sizeof bits);
  return value;
}

float __truncdfbf2(double value) { return __truncsfbf2((float)value); }
