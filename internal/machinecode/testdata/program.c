// A program that needs no headers, and makes a compiler use many kinds of
// instruction. It is compiled for every target, and never run.

typedef signed char i8;
typedef unsigned char u8;
typedef short i16;
typedef unsigned short u16;
typedef __INT32_TYPE__ i32;
typedef __UINT32_TYPE__ u32;
typedef long long i64;
typedef unsigned long long u64;

// PLAIN leaves out what some targets cannot compile, such as floating point and vectors.
#ifdef PLAIN
#define FULL(...)
#else
#define FULL(...) __VA_ARGS__
#endif

extern int sink(int, const void *);

#define ANY_TYPE(T)                                                                       \
  T global_##T, table_##T[300];                                                           \
  T sum_##T(T a, T b, T c) { return a * b + c - global_##T; }                             \
  T constants_##T(T a) { return (a + 1) * 3 - (T)100 + (T)0x12345 * (a - (T)4097); }      \
  T choose_##T(T a, T b, T c) { return a < b ? c : a == c ? b : a >= 0 ? -a : a; }        \
  T clamp_##T(T a, T low, T high) { return a < low ? low : a > high ? high : a; }         \
  T fetch_##T(T *p, int i) { return p[i] + p[-3] + p[200] + p[9000] + table_##T[i]; }     \
  void store_##T(T *p, int i, T a) { p[i] = p[1] = p[-7] = p[5000] = a; p[2] = 0; }       \
  void axpy_##T(T *restrict y, T *restrict x, T a, int n) {                               \
    for (int i = 0; i < n; i++) y[i] += a * x[i];                                         \
  }                                                                                       \
  T reduce_##T(T *x, int n) {                                                             \
    T most = 0, total = 0;                                                                \
    for (int i = 0; i < n; i++) { total += x[i]; most = x[i] > most ? x[i] : most; }      \
    return most - total;                                                                  \
  }                                                                                       \
  void gather_##T(T *restrict y, T *restrict x, int n) {                                  \
    for (int i = 0; i < n; i++) y[i] = x[3 * i] - x[3 * i + 1] + x[3 * i + 2];            \
  }                                                                                       \
  void branch_##T(T a, T b, T *p) {                                                       \
    if (a == b) sink(1, p);                                                               \
    if (a < p[1]) sink(2, p);                                                             \
    if (b >= p[2]) sink(3, p);                                                            \
    if (p[3] > 0) sink(4, p);                                                             \
    if (p[4] <= 0) sink(5, p);                                                            \
    if (p[5] != 17) sink(6, p);                                                           \
  }                                                                                       \
  i32 narrow_##T(T a) { return (i8)a + (u16)a + (i32)a + (u32)a / 2; }                    \
  T widen_##T(i8 a, u16 b, i32 c, u64 d) { return (T)a + (T)b * (T)c - (T)d; }            \
  FULL(T divide_##T(T a, T b) { return a / b + a / 10; })                                 \
  FULL(typedef T vector_##T __attribute__((vector_size(16)));                             \
       void lanes_##T(vector_##T *p, T a) {                                               \
         p[0] = p[1] * p[2] - p[3] + a;                                                   \
         p[4] = (vector_##T)(p[5] > p[6]);                                                \
         p[7][1] = p[8][0];                                                               \
         p[9] = (vector_##T){0} + (T)7;                                                   \
       })

#define INTEGER(T)                                                                        \
  ANY_TYPE(T)                                                                             \
  T logic_##T(T a, T b, T c) { return (a & ~b | c ^ a) & 0x7f0 | ~(b | c) ^ 0x55; }       \
  T shift_##T(T a, int n) { return (a << n) + (a >> n) + (a << 3) + (a >> 5); }           \
  T rotate_##T(T a) { return a << 3 | a >> (8 * sizeof a - 3); }                          \
  T field_##T(T a, T b) { return a & ~0x38 | (b >> 2 & 7) << 3; }                         \
  int carry_##T(T a, T b, T *p) { return __builtin_add_overflow(a, b, p); }               \
  FULL(T remainder_##T(T a, T b) { return a % b; })

INTEGER(i8) INTEGER(u8) INTEGER(i16) INTEGER(u16) INTEGER(i32) INTEGER(u32) INTEGER(i64) INTEGER(u64)

FULL(ANY_TYPE(float) ANY_TYPE(double))
FULL(double mixed(float a, double b) { return __builtin_fabs(b) * a + (float)b + 0.5f - 3.25 * (a != a); })

u64 bits(u32 a, u64 b) {
  return __builtin_clz(a) + __builtin_ctzll(b) + __builtin_popcountll(b) + __builtin_bswap32(a) +
         __builtin_bswap64(b) + __builtin_bitreverse32(a) + (b >> 35 & 0xfff) + (b & 0x3ffffffffULL << 7) +
         (b & ~(0xffULL << 40) | (u64)(a & 0xff) << 40) + 0x123456789abcdef0;
}

long atomics(long *p, long a) {
  __atomic_fetch_add(p, a, __ATOMIC_SEQ_CST);
  __atomic_fetch_or(p + 1, a, __ATOMIC_RELAXED);
  FULL(__atomic_thread_fence(__ATOMIC_SEQ_CST);)
  __atomic_compare_exchange_n(p + 2, &a, 5, 0, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED);
  return __atomic_exchange_n(p + 3, a, __ATOMIC_ACQ_REL);
}

struct node { struct node *next; u8 name[21]; u32 flags : 5, size : 17; i64 weight; };

struct node *walk(struct node *n, struct node *to, int (*visit)(struct node *)) {
  struct node copy = *n;
  for (; n && n->size != 9; n = n->next) {
    n->flags += n->name[n->size];
    FULL(if (visit(n)) *to = *n;)
  }
  sink(0, &copy);
  return n;
}

int dispatch(int op, int a, int b) {
  switch (op) {
  case 0: return a + b;
  case 1: return sink(a, "one");
  case 2: return a << b;
  case 3: return sink(b, &a) * 3;
  case 4: return a & b;
  case 5: return -b;
  case 1000: return 0;
  }
  __builtin_trap();
}

FULL(int frames(int n, int a, int b, int c, int d, int e, int f, int g, int h) {
  volatile char large[5000];
  large[n] = sink(a + b, 0) + sink(c * d, 0) + e + f + g + h;
  return large[4000] + (n ? frames(n - 1, h, g, f, e, d, c, b, a) : 0);
})
